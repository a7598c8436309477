// Package seal closes a batch for good, and hands over its signed result.
package seal

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/admin/outcomes"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/result"
)

var errMoved = errors.New("slots were rebuilt or moved during the seal; run it again once the shards are steady")

// Options are those of a seal.
type Options struct {
	// Folder names the result's folder, given the seal's number.
	Folder func(number int) string
	// DeclareDamage, if set, is the reason to go on although earlier revisions are damaged.
	DeclareDamage string
}

// Report is the outcome of a seal.
type Report struct {
	result.Manifest
	Folder string `json:"folder"`
	// Digest is the SHA-256 of the manifest.
	Digest string `json:"digest"`
	// Again means that the batch was already sealed, and this is the same result once more.
	Again bool `json:"again,omitempty"`
}

// Batch seals a batch whose every window has closed, and writes its result. If it
// stops or refuses once it has closed the batch, the batch stays closed, and
// running it again goes on.
func Batch(ctx context.Context, j job.Job, code string, o Options) (r Report, err error) {
	release, err := j.Alone(ctx)
	if err != nil {
		return r, err
	}
	defer release()
	b, releaseDeadline, err := j.HoldDeadline(ctx, code)
	if err != nil {
		return r, err
	}
	defer releaseDeadline()
	last, err := j.Site.DB.LastSeal(ctx, b.Code)
	if err != nil {
		return r, err
	}
	detail := struct {
		Seal     int    `json:"seal"`
		Manifest string `json:"manifest,omitempty"`
		Damage   string `json:"declared_damage,omitempty"`
	}{Seal: last.Number, Damage: o.DeclareDamage}
	action, work := "seal", o.closeAndSign
	switch last.State {
	case records.Sealed:
		action, work = "write sealed result", writeAgain
	case records.Sealing:
	default:
		detail.Seal++
	}
	r.Folder, r.Again = o.Folder(detail.Seal), last.State == records.Sealed
	folder, err := result.NewFolder(r.Folder)
	if err != nil {
		if r.Again {
			err = fmt.Errorf("the batch %s is already sealed, and %w to write its result again", b.Code, err)
		}
		return r, err
	}
	defer folder.Discard()
	err = j.Audited(ctx, action, b.Code, &detail, func() error {
		seal, err := work(ctx, j, b, detail.Seal, folder)
		for retries := 2; errors.Is(err, errMoved) && retries > 0; retries-- {
			if err = folder.Clear(); err == nil {
				seal, err = work(ctx, j, b, detail.Seal, folder)
			}
		}
		if err != nil {
			return err
		}
		r.Digest = result.Digest(seal.Manifest)
		detail.Manifest = r.Digest
		if r.Manifest, err = outcomes.Manifest(j, seal); err != nil {
			return err
		}
		return folder.Commit(seal.Manifest, seal.Signature)
	})
	return r, err
}

func (o Options) closeAndSign(ctx context.Context, j job.Job, b *catalog.Batch, number int, folder *result.Folder) (records.Seal, error) {
	seal := records.Seal{Batch: b.Code, Number: number, State: records.Sealing}
	if err := awaitDeadline(ctx, j, b); err != nil {
		return seal, err
	}
	if err := j.Site.DB.PutSeal(ctx, seal); err != nil {
		return seal, err
	}
	placements, err := j.Site.DB.Placements(ctx)
	if err != nil {
		return seal, err
	}
	m := result.Manifest{Seal: number, Batch: *b.Batch, PlanVersion: b.Plan.Version, DeclaredDamage: o.DeclareDamage}
	if err := settle(ctx, j, b, &m); err != nil {
		return seal, fmt.Errorf("%w\nno result was written; the batch takes no saves, and the seal can be run again", err)
	}
	tally, err := writeFiles(ctx, j, b, m.At, folder, "")
	if err != nil {
		return seal, err
	}
	m.Outcomes, m.Entries = tally.Outcomes, tally.Entries
	for _, n := range tally.Outcomes {
		m.Candidates += n
	}
	// Slots that were rebuilt or moved since the comparison may have changed what counts.
	if now, err := j.Site.DB.Placements(ctx); err != nil || !slices.Equal(now, placements) {
		return seal, errors.Join(err, errMoved)
	}
	if m.Supersedes, err = lastSigned(ctx, j, b.Code); err != nil {
		return seal, err
	}
	if m.Cover, err = Cover(ctx, j, result.SealFormat, m.At, folder); err != nil {
		return seal, err
	}
	_, key := j.Site.Keys.SigningKey()
	if seal.Manifest, seal.Signature, err = result.Sign(m, key); err != nil {
		return seal, err
	}
	// On record before it is on disk, so that no signed result exists that the site does not know of.
	seal.State = records.Sealed
	return seal, j.Site.DB.PutSeal(ctx, seal)
}

// settle closes the batch, and proves that SQL holds all that was acknowledged.
func settle(ctx context.Context, j job.Job, b *catalog.Batch, m *result.Manifest) error {
	j.Advance("Closing the batch", 0, 0)
	if err := j.Site.Ledger.Seal(ctx, b.Form, true); err != nil {
		return fmt.Errorf("closing the batch on every shard: %w", err)
	}
	_, latest := clocks(j)
	m.At = latest.Truncate(time.Microsecond).Add(time.Microsecond).In(filing.China)
	if err := j.Site.Ledger.Sync(ctx); err != nil {
		return fmt.Errorf("waiting for every save to reach the database: %w", err)
	}
	inspected, err := Inspect(ctx, j, m.DeclaredDamage != "")
	if err != nil {
		return err
	}
	return declare(ctx, j, inspected, m)
}

// clocks returns the earliest and the latest of the shards' times.
func clocks(j job.Job) (earliest, latest time.Time) {
	for slot := range ledger.Slot(ledger.Slots) {
		first, _ := slot.Candidates()
		now := j.Site.Ledger.Now(first)
		if slot == 0 || now.Before(earliest) {
			earliest = now
		}
		if now.After(latest) {
			latest = now
		}
	}
	return earliest, latest
}

func lastSigned(ctx context.Context, j job.Job, batch string) (digest string, err error) {
	seals, err := j.Site.DB.Seals(ctx)
	for _, s := range seals {
		if s.Batch == batch && len(s.Manifest) > 0 {
			digest = result.Digest(s.Manifest)
		}
	}
	return digest, err
}

// Cover begins the manifest of a folder. It checks the whole audit chain on its way to the head.
func Cover(ctx context.Context, j job.Job, format string, at time.Time, folder *result.Folder) (result.Cover, error) {
	c := result.Cover{Format: format, Site: j.Site.Config.Name, Operator: j.Operator, At: at, Files: folder.Files}
	c.Key, _ = j.Site.Keys.SigningKey()
	err := j.Site.DB.EachAuditRecord(ctx, func(r records.AuditRecord) error {
		c.Audit = result.AuditHead{Number: r.Number, MAC: hex.EncodeToString(r.MAC)}
		return nil
	})
	return c, err
}
