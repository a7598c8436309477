package doctor

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
)

// season is about how long filing lasts, from the first batch to the last later round.
const season = 60 * 24 * time.Hour

// keys returns nil if they cannot be read.
func (r *Report) keys(cfg config.Config) *keys.Ring {
	ring, err := keys.Load(cfg.Keys)
	if err != nil {
		r.add(Failure, "keys", err, "Copy the key file back from another node or a backup. A new one cannot read this site's data.")
		return nil
	}
	if info, err := os.Stat(cfg.Keys); err == nil && info.Mode()&0o007 != 0 && runtime.GOOS != "windows" {
		r.add(Warning, "keys", "the file is open to every user of this machine", "chmod 600 "+cfg.Keys)
	} else {
		r.ok("keys", "fingerprint %s", ring.Fingerprint())
	}
	return ring
}

func (r *Report) certificate(files config.TLS) {
	if files.Certificate == "" {
		return
	}
	const renew = "Renew it, and restart the node."
	pair, err := tls.LoadX509KeyPair(files.Certificate, files.Key)
	if err != nil {
		r.add(Failure, "certificate", err, "Set tls.certificate and tls.key to a PEM chain and its key.")
		return
	}
	switch end := pair.Leaf.NotAfter; {
	case time.Now().After(end):
		r.add(Failure, "certificate", "it expired at "+filing.ChinaTime(end), renew)
	case time.Until(end) < season:
		r.add(Warning, "certificate", "it expires at "+filing.ChinaTime(end), renew)
	default:
		r.ok("certificate", "valid until %s", filing.ChinaTime(end))
	}
}

func (r *Report) disk(ctx context.Context, cfg config.Config) {
	folder, _ := filepath.Abs(filepath.Dir(cmp.Or(cfg.SQLite, cfg.Keys))) // a bad path fails next
	usage, err := disk.UsageWithContext(ctx, folder)
	if err != nil {
		r.add(Failure, "disk", fmt.Errorf("%s: %w", folder, err), "Mount the disk, or correct the path.")
		return
	}
	const gigabyte = 1e9
	found := fmt.Sprintf("%.1f GB free in %s", float64(usage.Free)/gigabyte, folder)
	const remedy = "Free some space: a million candidates' sealed result takes 5 GB, and an embedded site saves nothing on a full disk."
	switch {
	case usage.Free < gigabyte/2:
		r.add(Failure, "disk", found, remedy)
	case usage.Free < 10*gigabyte:
		r.add(Warning, "disk", found, remedy)
	default:
		r.ok("disk", "%s", found)
	}
}
