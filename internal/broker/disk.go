package broker

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
)

const askRuntime = 28

// DiskUsed returns the share, from 0 to 1, that is in use of the disk that holds the broker's log.
func (t *Topic) DiskUsed(ctx context.Context) (float64, error) {
	r, err := t.ask(ctx, askRuntime, nil)
	if err != nil {
		return 0, err
	}
	var state struct {
		Table struct {
			Used string `json:"commitLogDiskRatio"`
		} `json:"table"`
	}
	if err := json.Unmarshal(r.body, &state); err != nil {
		return 0, fmt.Errorf("the broker at %s, describing itself: %w", t.broker, err)
	}
	return strconv.ParseFloat(state.Table.Used, 64)
}
