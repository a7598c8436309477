package backup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"zhiyuan/internal/config"
	"zhiyuan/internal/disk"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
	"zhiyuan/partition"
)

// serverPatience is how long a new site's servers may take to answer, and to learn its topics.
const serverPatience = 20 * time.Second

// draftConfig writes the configuration that will be at path beside it, and loads that.
// It keeps the namespace of an earlier attempt, so that what that left is taken over.
func draftConfig(path string, settings config.Config, stack *config.Stack) (cfg config.Config, err error) {
	if stack != nil {
		if earlier, unreadable := config.AsWritten(path + partial); unreadable == nil && earlier.Sharded() {
			err = settings.UseStackAs(stack, earlier.Cluster.Namespace)
		} else {
			err = settings.UseStack(stack)
		}
	}
	if err := errors.Join(err, settings.Validate()); err != nil {
		return cfg, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return cfg, err
	}
	if err := settings.Save(path + partial); err != nil {
		return cfg, err
	}
	if cfg, err = config.Load(path + partial); err == nil && cfg.Cluster.Namespace != settings.Cluster.Namespace {
		err = errors.New("ZHIYUAN_CLUSTER_NAMESPACE is set, and a new site must not share another's namespace")
	}
	return cfg, errors.Join(err, disk.Flush(path+partial))
}

// checkServers finds a wrong address or setting before anything is copied. The map that it starts in db is for that alone.
func (w Work) checkServers(ctx context.Context, cfg config.Config, db *records.DB, ring *keys.Ring) (err error) {
	w.Progress("Checking the servers", 0, 0)
	cluster, err := partition.Open(ctx, cfg.Cluster, db, ring, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()
	if err := cluster.CheckSettings(ctx); err != nil {
		return err
	}
	return repeat.Until(ctx, poll, serverPatience, func(ctx context.Context) (err error) {
		for _, s := range cluster.Statuses(ctx) {
			if s.Trouble != "" {
				err = errors.Join(err, fmt.Errorf("%s: %s", s.Name, s.Trouble))
			}
		}
		return err
	})
}

// fillMySQL has fill work on a side database, which then becomes the site's at one
// stroke. With resume, it is enough that a killed run with the same id got that far.
func fillMySQL(ctx context.Context, cfg config.Config, ring *keys.Ring, id string, resume bool, fill func(side *records.DB) error) (err error) {
	side, err := records.OpenSide(ctx, cfg.MySQL, ring)
	if occupied, ok := errors.AsType[*records.OccupiedError](err); ok && resume && occupied.Restoring == id {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, side.Close()) }()
	if err := fill(side.DB); err != nil {
		return err
	}
	if err := side.Write(ctx, func(tx *records.Tx) error { return tx.Set(records.RestoringSetting, id) }); err != nil {
		return err
	}
	return side.Publish(ctx)
}

func sum(rows map[string]int64) (total int64) {
	for _, n := range rows {
		total += n
	}
	return total
}
