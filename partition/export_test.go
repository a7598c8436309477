//go:build stack

package partition

import (
	"context"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// The scripts at which a test can step in.
var (
	StageStep  = stageScript.Hash()
	CommitStep = commitScript.Hash()
	ClaimStep  = claimScript.Hash()
	OpenStep   = openScript.Hash()
)

// Redis returns this node's client for the slot's shard.
func (c *Cluster) Redis(slot ledger.Slot) *redis.Client { return c.shardOf(slot).redis }

// Fields returns the Redis key of a document, and the fields of its committed and staged entry.
func (c *Cluster) Fields(k ledger.Key) (key, committed, staged string) {
	return c.keyspace.slots[k.Candidate.Slot()], documentField + keyName(k), stagedField + keyName(k)
}

// Rebuild places a slot again where it is, without asking for the lease.
func (c *Cluster) Rebuild(ctx context.Context, slot ledger.Slot) error {
	r, err := c.refresh(ctx)
	if err != nil {
		return err
	}
	return c.place(ctx, r, []ledger.Slot{slot}, r.bySlot[slot])
}

// Send puts any message in the log of the slot's shard.
func (c *Cluster) Send(slot ledger.Slot, message []byte) error { return c.shardOf(slot).send(message) }
