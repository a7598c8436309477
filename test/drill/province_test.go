//go:build stack

// Package drill breaks real processes under traffic, and has a checker judge what the clients saw.
package drill

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	_ "github.com/go-sql-driver/mysql"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
	"zhiyuan/partition"
	"zhiyuan/test/rig"
)

const (
	shards = 4
	// bystanders save once and are then left alone, so that a hand edit of their forms stays in place.
	bystanders = 100
)

func TestMain(m *testing.M) { rig.Main(m) }

// province is a sharded site with two nodes of each role, and its candidates.
type province struct {
	t      *testing.T
	random *rand.Rand
	stack  *rig.Stack
	site   *rig.Site
	config config.Config
	db     *sql.DB

	students, consumers, reconcilers []*rig.Process
	admin                            *rig.Process
	proxies                          proxies

	traffic    *traffic
	bystanders []*filer
	// fifth is set while the site has a fifth shard.
	fifth bool
}

func newProvince(t *testing.T, seed uint64, candidates int) *province {
	t.Helper()
	p := &province{t: t, random: rand.New(rand.NewPCG(seed, 0)), stack: rig.OpenStack(t)}
	stack, err := config.LoadStack(p.stack.Addresses())
	require.NoError(t, err)
	p.proxies = startProxies(t, p.stack, map[string]string{"redis-0": stack.Shards[0].Redis, "broker-0": stack.Shards[0].Broker})

	p.site = rig.NewSite(t, "--stack", p.stack.Addresses())
	path := filepath.Join(p.site.Dir, "zhiyuan.yaml")
	p.config, err = config.Load(path)
	require.NoError(t, err)
	p.config.Cluster.Shards = p.config.Cluster.Shards[:shards]
	require.NoError(t, p.config.Save(path))
	p.db, err = sql.Open("mysql", p.config.MySQL)
	require.NoError(t, err)
	p.db.SetMaxIdleConns(0) // MySQL is killed now and then
	t.Cleanup(func() { _ = p.db.Close() })

	for range 2 {
		p.students = append(p.students, p.site.Process("serve", "--role", "student"))
		p.consumers = append(p.consumers, p.site.Process("serve", "--role", "consumer"))
		p.reconcilers = append(p.reconcilers, p.site.Process("serve", "--role", "reconciler"))
	}
	p.admin = p.site.Process("serve", "--role", "admin")
	nodes := slices.Concat(p.students, p.consumers, p.reconcilers, []*rig.Process{p.admin})
	for _, node := range nodes {
		node.Launch()
	}
	for _, node := range nodes {
		node.AwaitReady()
	}
	p.enrol(candidates)
	return p
}

func (p *province) enrol(candidates int) {
	forms := rig.Province.Forms(p.site.ImportBatch(batch, 100))
	clients := p.site.ImportCandidates(candidates+bystanders, p.students[0])
	filers := make([]*filer, len(clients))
	p.traffic = &traffic{nodes: []string{p.students[0].URL, p.students[1].URL}, failures: map[ledger.Slot]error{}}
	rig.Each(p.t, clients, func(ctx context.Context, i int, c *rig.Client) error {
		if err := rig.Insist(ctx, c.Activate); err != nil {
			return err
		}
		f := &filer{slot: ledger.SlotOf(c.Profile.IDNumber), options: forms.Full(&c.Profile, 0), client: *c}
		if filers[i] = f; len(f.options) < 3 {
			return nil // under the line
		}
		choices, base := f.draft()
		return rig.Insist(ctx, func(ctx context.Context) error { return p.traffic.save(ctx, f, c.URL, base, choices, false) })
	})
	filers = slices.DeleteFunc(filers, func(f *filer) bool { return len(f.options) < 3 })
	p.bystanders, p.traffic.filers = filers[:bystanders], filers[bystanders:]
}

func (p *province) statuses() (statuses []partition.Status, err error) {
	out, err := p.site.Command("shard", "list", "--json").Output()
	if err == nil {
		err = json.Unmarshal(out, &statuses)
	}
	return statuses, err
}

// awaitWhole waits until the site has put itself right, with nobody's help.
func (p *province) awaitWhole() {
	p.t.Helper()
	since := now()
	rig.Eventually(p.t, "every shard to be whole", func() error {
		if err := p.traffic.calm(since); err != nil {
			return err
		}
		statuses, err := p.statuses()
		for _, s := range statuses {
			if s.Open != s.Slots || s.Broken || s.Trouble != "" || s.Backlog > 2000 {
				time.Sleep(250 * time.Millisecond) // each look starts a process
				return fmt.Errorf("%+v", s)
			}
		}
		return err
	})
}

// slotsOn returns the slots of some shards.
func (p *province) slotsOn(shards ...int) map[ledger.Slot]bool {
	slots := map[ledger.Slot]bool{}
	for _, n := range shards {
		rows, err := p.db.QueryContext(p.t.Context(), "SELECT slot FROM slots WHERE target = ?", fmt.Sprint("shard-", n))
		require.NoError(p.t, err)
		for rows.Next() {
			var slot ledger.Slot
			require.NoError(p.t, rows.Scan(&slot))
			slots[slot] = true
		}
		require.NoError(p.t, rows.Err())
	}
	return slots
}

func (p *province) number(query string, args ...any) (n int64) {
	p.t.Helper()
	require.NoError(p.t, p.db.QueryRowContext(p.t.Context(), query, args...).Scan(&n))
	return n
}

// redis runs one command on a shard's Redis, as somebody at redis-cli would.
func (p *province) redis(shard int, args ...any) *redis.Cmd {
	client := redis.NewClient(&redis.Options{Addr: p.config.Cluster.Shards[shard].Redis, ReadTimeout: time.Minute})
	defer client.Close()
	return client.Do(p.t.Context(), args...)
}

func (p *province) slotKey(slot ledger.Slot) string {
	return fmt.Sprintf("%s:slot:%d", p.config.Cluster.Namespace, slot)
}

// linger lets traffic meet whatever state the site is in, for up to so long.
func (p *province) linger(most time.Duration) {
	time.Sleep(most/4 + time.Duration(p.random.Int64N(int64(most*3/4))))
}
