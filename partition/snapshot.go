package partition

import (
	"context"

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

// keys returns every document with a committed or a staged entry.
func (s *snapshot) keys() map[ledger.Key]bool {
	keys := make(map[ledger.Key]bool, len(s.fields))
	for field := range s.fields {
		if field != "" && (field[:1] == documentField || field[:1] == stagedField) {
			keys[parseKey(field[1:])] = true
		}
	}
	return keys
}
