//go:build stack

package drill

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/ledger"
	"zhiyuan/reconciler"
)

func (p *province) candidate(f *filer) int64 {
	return p.number("SELECT id FROM candidates WHERE exam_number = ?", f.client.Profile.ExamNumber)
}

func (p *province) reconcile() (report reconciler.Report) {
	p.t.Helper()
	require.NoError(p.t, json.Unmarshal(p.site.Run("reconcile", "--json"), &report))
	require.Zero(p.t, report.Drift)
	return report
}

// repair runs the comparison now, rather than wait half an hour for it, and requires that the edit is on record.
func (p *province) repair(candidates ...int64) func() {
	since := p.number("SELECT COALESCE(MAX(last_seen), 0) FROM findings")
	return func() {
		p.reconcile()
		for _, c := range candidates {
			require.Positive(p.t, p.number("SELECT COUNT(*) FROM findings WHERE candidate = ? AND last_seen > ? AND resolved", c, since))
		}
	}
}

// editRedis garbles the form of a busy candidate, and deletes that of a bystander.
func (p *province) editRedis(n int) (undo func()) {
	slots := p.slotsOn(n)
	field := func(among []*filer) (candidate int64, key, field string) {
		f := among[slices.IndexFunc(among, func(f *filer) bool { return slots[f.slot] })]
		candidate = p.candidate(f)
		return candidate, p.slotKey(f.slot), "d" + string(binary.BigEndian.AppendUint64(nil, uint64(candidate))) + string(ledger.Form(batch))
	}
	_, key, garbled := field(p.traffic.filers)
	quiet, quietKey, deleted := field(p.bystanders)
	undo = p.repair(quiet)
	require.NoError(p.t, p.redis(n, "hset", key, garbled, "edited by hand").Err())
	require.NoError(p.t, p.redis(n, "hdel", quietKey, deleted).Err())
	return undo
}

func (p *province) editMySQL() fault {
	return fault{name: "a row edited by hand in MySQL", inject: func() func() {
		statements := []string{
			"UPDATE entries SET body = CONCAT(body, '!') WHERE candidate = ? AND document = ?",
			"DELETE FROM entries WHERE candidate = ? AND document = ?",
			"DELETE FROM documents WHERE candidate = ? AND document = ?",
		}
		c := p.candidate(p.bystanders[p.random.IntN(bystanders)])
		undo := p.repair(c)
		_, err := p.db.ExecContext(p.t.Context(), statements[p.random.IntN(len(statements))], c, string(ledger.Form(batch)))
		require.NoError(p.t, err)
		return undo
	}}
}
