package partition

import (
	"context"

	"zhiyuan/internal/ledger"
)

// Seal implements ledger.Ledger. SQL comes first, so that a slot rebuilt meanwhile is loaded with the flag.
func (c *Cluster) Seal(ctx context.Context, form ledger.Document, sealed bool) error {
	batch, _ := form.Batch()
	if err := c.db.SetSealed(ctx, batch, sealed); err != nil {
		return err
	}
	return c.patiently(ctx, func(r *routes) error {
		return eachShard(r.shards, func(s *shard) error {
			fields := map[ledger.Slot][]any{}
			for _, slot := range r.targeting(s) {
				fields[slot] = []any{sealField + string(form), sealFlag(sealed)}
			}
			return s.put(fields)
		})
	})
}

func sealFlag(sealed bool) string {
	if sealed {
		return "1"
	}
	return ""
}
