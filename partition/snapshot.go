package partition

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// snapshot is all of one slot in Redis, at one moment.
type snapshot struct {
	slot   ledger.Slot
	fields map[string]string
	size   int
}

func (s *shard) snapshot(ctx context.Context, slot ledger.Slot) (*snapshot, error) {
	cmd := redis.NewMapStringStringCmd(ctx, "hgetall", s.keys.slots[slot])
	if err := s.pipeline(cmd); err != nil {
		return nil, err
	}
	snap := &snapshot{slot: slot, fields: cmd.Val()}
	if snap.fields[wholeField] == "" {
		return nil, errClosed
	}
	for _, value := range snap.fields {
		snap.size += len(value)
	}
	return snap, nil
}

func (s *snapshot) epoch() int64 { return parseEpoch(s.fields[epochField]) }

// keys returns every document with a committed or a staged entry, and the fields of those that belong to other slots.
func (s *snapshot) keys() (keys map[ledger.Key]bool, foreign []string) {
	keys = make(map[ledger.Key]bool, len(s.fields))
	for field := range s.fields {
		if !strings.HasPrefix(field, documentField) && !strings.HasPrefix(field, stagedField) {
			continue
		}
		if key := parseKey(field[1:]); key.Document != "" && key.Candidate >= 0 && key.Candidate.Slot() == s.slot {
			keys[key] = true
		} else {
			foreign = append(foreign, field)
		}
	}
	return keys, foreign
}
