package partition

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// Status is how a shard stands, as this node sees it.
type Status struct {
	Name   string             `json:"name"`
	Redis  string             `json:"redis"`
	Broker string             `json:"broker"`
	State  records.ShardState `json:"state"`
	Slots  int                `json:"slots"`
	Open   int                `json:"open"`
	// Staged counts the saves under way or in doubt, and Backlog the messages not yet in MySQL.
	Staged  int    `json:"staged"`
	Backlog int64  `json:"backlog"`
	Broken  bool   `json:"broken"`
	Trouble string `json:"trouble,omitempty"`
}

// Statuses describes every shard. What it cannot learn of one is named in its Trouble.
func (c *Cluster) Statuses(ctx context.Context) []Status {
	r := c.routes()
	statuses := make([]Status, len(r.shards))
	_ = eachShard(r.shards, func(s *shard) error {
		slots := r.targeting(s)
		status := Status{Name: s.name, Redis: s.redisAddr, Broker: s.brokerAddr, State: r.states[s.name], Slots: len(slots)}
		open, redisErr := s.slotsWhere(slots, func(state slotState) bool { return state.open })
		staged, _ := s.stagedKeys(ctx)
		status.Open, status.Staged = len(open), len(staged)

		cursor, logErr := c.db.Cursor(ctx, s.name)
		status.Broken = cursor.Broken()
		if logErr = errors.Join(logErr, s.brokerHealth.err()); logErr == nil {
			var end int64
			end, logErr = s.topic.End(ctx)
			status.Backlog = max(0, end-cursor.NextOffset)
		}
		if err := errors.Join(redisErr, logErr); err != nil {
			status.Trouble = err.Error()
		}
		statuses[slices.Index(r.shards, s)] = status
		return nil
	})
	return statuses
}

// Add makes a shard active, once its servers have passed every check; Rebalance then gives it
// slots. With replace it changes the servers of a shard, whose old ones must be switched off.
func (c *Cluster) Add(ctx context.Context, add config.Shard, replace bool) error {
	r, err := c.refresh(ctx)
	if err != nil {
		return err
	}
	all := []config.Shard{add}
	for _, s := range r.shards {
		switch existing := (config.Shard{Name: s.name, Redis: s.redisAddr, Broker: s.brokerAddr}); {
		case s.name != add.Name:
			all = append(all, existing)
		case !replace && (existing != add || r.states[s.name] == records.Off):
			return fmt.Errorf("%s already is %s and %s; once those are switched off, --replace gives it other servers", s.name, s.redisAddr, s.brokerAddr)
		case add.Redis != s.redisAddr && s.redisHealth.err() == nil:
			return errStillOn(s.redisAddr)
		case add.Broker != s.brokerAddr && s.brokerHealth.err() == nil:
			return errStillOn(s.brokerAddr)
		}
	}
	if err := config.ValidateShards(all); err != nil {
		return err
	}

	row := records.Shard{Name: add.Name, Redis: add.Redis, Broker: add.Broker, State: records.Active}
	trial, err := c.connect(row)
	if err != nil {
		return err
	}
	trial.probed.Wait()
	err = c.patiently(ctx, func(*routes) error {
		// A wrong setting will not go away by itself.
		if err := trial.available(); errors.Is(err, config.ErrUnsafe) {
			return errors.New(err.Error())
		}
		return trial.available()
	})
	if err == nil {
		err = trial.eraseOutdated(r)
	}
	if err := errors.Join(err, trial.close()); err != nil {
		return err
	}
	return c.db.Write(ctx, func(tx *records.Tx) error { return tx.PutShard(row) })
}

func errStillOn(addr string) error {
	return fmt.Errorf("%s is answering, so it is not switched off", addr)
}

// eraseOutdated drops slots that have since been opened elsewhere, as on a Redis that was taken for off and has come back.
func (s *shard) eraseOutdated(r *routes) error {
	outdated, err := s.slotsWhere(ledger.AllSlots(), func(state slotState) bool { return state.whole && state.epoch < r.slots[state.slot].Fence })
	for _, slot := range outdated {
		if one, fence := []ledger.Slot{slot}, r.slots[slot].Fence; err == nil {
			err = errors.Join(s.mark(closeScript, one, fence), s.mark(eraseScript, one, fence))
		}
	}
	return err
}

// Remove marks a shard as leaving; Rebalance then takes its slots. Off is the operator's word
// that its Redis is switched off: were it only out of reach, it might go on acknowledging saves.
func (c *Cluster) Remove(ctx context.Context, name string, off bool) error {
	r, s, err := c.refreshFor(ctx, name)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(r.shards, func(other *shard) bool { return other != s && r.states[other.name] == records.Active }) {
		return fmt.Errorf("%s is the last shard", name)
	}
	row := records.Shard{Name: name, Redis: s.redisAddr, Broker: s.brokerAddr, State: records.Leaving}
	switch away := s.redisHealth.err(); {
	case s.brokerHealth.err() != nil:
		return fmt.Errorf("%w\nslots are handed over through the shard's broker: start it, or give the shard another with: shard add --replace", s.brokerHealth.err())
	case off && away == nil:
		return errStillOn(s.redisAddr)
	case off || r.states[name] == records.Off:
		row.State = records.Off
	case away != nil:
		return fmt.Errorf("%w\nstart it, or make sure that it is switched off and pass --off", away)
	}
	return c.db.Write(ctx, func(tx *records.Tx) error { return tx.PutShard(row) })
}
