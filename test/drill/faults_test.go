//go:build stack

package drill

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

// fault is one thing that goes wrong, and is then undone.
type fault struct {
	name string
	// shards are those whose candidates may be told to try again. With everybody set, all may.
	shards    []int
	everybody bool
	// subject is the process that it befalls. A pair is of two faults with different subjects.
	subject string
	inject  func() (undo func())
}

// outages returns SIGKILL and SIGSTOP of every role and server.
func (p *province) outages() (faults []fault) {
	roles := map[string][]*rig.Process{
		"a student node": p.students[:1], "the admin node": {p.admin},
		"a consumer": p.consumers[1:], "both consumers": p.consumers,
		"a reconciler": p.reconcilers[1:], "both reconcilers": p.reconcilers,
	}
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		nodes := roles[name]
		f := fault{subject: nodes[len(nodes)-1].URL, everybody: nodes[0] == p.students[0]}
		faults = append(faults, f.as("SIGKILL of "+name, func() func() { return kill(nodes...) }), f.as("SIGSTOP of "+name, func() func() { return freeze(nodes...) }))
	}

	servers := []fault{{subject: "mysql"}, {subject: "namesrv"}, {subject: "elasticsearch"}}
	for n := range shards {
		servers = append(servers, fault{subject: fmt.Sprint("redis-", n), shards: []int{n}}, fault{subject: fmt.Sprint("broker-", n), shards: []int{n}})
	}
	for _, f := range servers {
		faults = append(faults,
			f.as("SIGKILL of "+f.subject, func() func() { return p.kill(f.subject) }),
			f.as("SIGSTOP of "+f.subject, func() func() { return p.stack.Pause(f.subject) }))
	}
	return faults
}

func (f fault) as(name string, inject func() func()) fault {
	f.name, f.inject = name, inject
	return f
}

func pair(a, b fault) fault {
	return fault{
		name: a.name + " and " + b.name, shards: slices.Concat(a.shards, b.shards), everybody: a.everybody || b.everybody,
		inject: func() func() {
			undoA, undoB := a.inject(), b.inject()
			// A node cannot start without MySQL and the name server, and outages lists the servers last.
			return func() {
				undoB()
				undoA()
			}
		},
	}
}

func kill(nodes ...*rig.Process) (undo func()) {
	for _, node := range nodes {
		node.Kill()
	}
	return func() {
		for _, node := range nodes {
			node.Launch()
		}
		for _, node := range nodes {
			node.AwaitReady()
		}
	}
}

func freeze(nodes ...*rig.Process) (undo func()) {
	signal := func(sig os.Signal) {
		for _, node := range nodes {
			node.Signal(sig)
		}
	}
	signal(syscall.SIGSTOP)
	return func() { signal(syscall.SIGCONT) }
}

func (p *province) kill(server string) (undo func()) {
	p.stack.Kill(server)
	return func() { p.start(server) }
}

func nothing() {}

// losses returns the faults in which a shard's store loses or garbles data.
func (p *province) losses(n int) []fault {
	f, redis := fault{shards: []int{n}}, fmt.Sprint("redis-", n)
	empty := func() func() {
		require.NoError(p.t, p.redis(n, "flushall").Err())
		return nothing
	}
	midRebuild := func(stop func(...*rig.Process) func()) func() func() {
		return func() func() {
			empty()
			p.awaitClaim(n)
			return stop(p.reconcilers...)
		}
	}
	return []fault{
		f.as(redis+" emptied", empty),
		f.as(redis+" restarted from an old snapshot", func() func() {
			require.NoError(p.t, p.redis(n, "save").Err())
			p.linger(2 * time.Second)
			p.kill(redis)()
			require.NoError(p.t, os.Remove(filepath.Join(p.stack.Dir, redis, "dump.rdb")))
			return nothing
		}),
		f.as(redis+" lost while the consumers are behind", func() func() {
			resume := freeze(p.consumers...)
			p.linger(3 * time.Second)
			p.kill(redis)()
			return resume
		}),
		f.as("death of the reconcilers while rebuilding "+redis, midRebuild(kill)),
		f.as("freeze of the reconcilers while rebuilding "+redis, midRebuild(freeze)),
		f.as("second death of "+redis+" while it is rebuilt", midRebuild(func(...*rig.Process) func() { return p.kill(redis) })),
		f.as(fmt.Sprintf("broker-%d replaced by an empty one", n), func() func() { return p.replaceBroker(n) }),
		f.as("an entry edited by hand in "+redis, func() func() { return p.editRedis(n) }),
	}
}

// awaitClaim returns once a rebuild of the shard has got as far as touching Redis.
func (p *province) awaitClaim(n int) {
	slot := slices.Min(slices.Collect(maps.Keys(p.slotsOn(n))))
	rig.Eventually(p.t, "a rebuild to begin", func() error { return p.redis(n, "hget", p.slotKey(slot), "#epoch").Err() })
}

// replaceBroker holds the consumers back first, so that acknowledged saves go down with the disk.
func (p *province) replaceBroker(n int) (undo func()) {
	name, mended := fmt.Sprint("broker-", n), func() int64 { return p.number("SELECT mended FROM cursors WHERE shard = ?", fmt.Sprint("shard-", n)) }
	before, resume := mended(), freeze(p.consumers...)
	p.linger(2 * time.Second)
	p.stack.Wipe(name)
	return func() {
		p.start(name)
		p.linger(2 * time.Second)
		resume()
		rig.Eventually(p.t, "the log to be mended", func() error {
			if mended() == before {
				return fmt.Errorf("the loss of %s has not been repaired", name)
			}
			return nil
		})
	}
}

// network returns what Toxiproxy does to the first shard.
func (p *province) network() (faults []fault) {
	for _, server := range slices.Sorted(maps.Keys(p.proxies)) {
		for _, toxic := range slices.Sorted(maps.Keys(toxics)) {
			faults = append(faults, fault{name: server + ": " + toxic, shards: []int{0}, inject: func() func() { return p.poison(server, toxic) }})
		}
	}
	return faults
}

// moves returns deaths in the middle of adding or removing a fifth shard.
func (p *province) moves() []fault {
	f := fault{everybody: true}
	during := func(strike func() func()) func() func() {
		return func() func() {
			args := p.nextMove()
			before := p.number("SELECT SUM(epoch) FROM slots")
			command := p.site.Command(args...)
			require.NoError(p.t, command.Start())
			rig.Eventually(p.t, "a move to begin", func() error {
				if p.number("SELECT SUM(epoch) FROM slots") == before {
					return fmt.Errorf("%v has moved nothing", args)
				}
				return nil
			})
			p.linger(2 * time.Second)
			_ = command.Process.Kill() // it may have finished
			_ = command.Wait()
			undo := strike()
			return func() {
				undo()
				p.awaitMoved()
			}
		}
	}
	return []fault{
		f.as("death of the command and the reconcilers in a move", during(func() func() { return kill(p.reconcilers...) })),
		f.as("death of the fifth Redis in a move", during(func() func() { return p.kill("redis-4") })),
		f.as("death of the first Redis in a move", during(func() func() { return p.kill("redis-0") })),
		f.as("death of the fifth broker in a move", during(func() func() { return p.kill("broker-4") })),
	}
}
