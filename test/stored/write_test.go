//go:build stack

package stored_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/config"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/test/rig"
)

var keep = flag.String("keep", "", "keep what this version writes in a new folder of testdata, with this `name`")

func TestWhatThisVersionWritesOpens(t *testing.T) {
	v, site := version(rig.Folder(t)), rig.NewSite(t)
	f := v.file(t, site)
	put(t, site.Dir, "closed.yaml", fmt.Appendf(nil, "batches: [{code: %s, closes: %s}]", invent.GroupsBatch, time.Now().Format(time.RFC3339Nano)))
	site.Run("import", "batches", "closed.yaml")
	site.Run("staff", "invite", "demo", "--name", "演示", "--role", "province")
	site.Run("seal", invent.GroupsBatch, "--out", v.path("sealed"))
	put(t, string(v), "key.pem", site.Run("public-key"))
	site.Run("backup", v.path("backup"))
	v.writeMessages(t, site, f)
	site.Run("convert", "--stack", rig.OpenStack(t).Addresses())
	v.dumpMySQL(t, site)

	v.sqliteOpens(t)
	v.mysqlOpens(t)
	v.messagesOpen(t)
	v.signaturesVerify(t)
	if *keep != "" {
		require.NoError(t, os.CopyFS(filepath.Join("testdata", *keep), os.DirFS(string(v))))
	}
}

// file has one of three invented candidates save twice, and keeps the receipt.
func (v version) file(t *testing.T, site *rig.Site) facts {
	node := site.Serve()
	defer node.Stop()
	forms, c := rig.Province.Forms(site.ImportBatch(invent.GroupsBatch, 3)), site.ImportCandidates(3, node)[0]
	require.NoError(t, rig.Insist(t.Context(), c.Activate))
	f := facts{ExamNumber: c.Profile.ExamNumber, IDNumber: c.Profile.IDNumber}
	for draft := range 2 {
		var err error
		f.Choices = forms.Full(&c.Profile, 1)[:1+draft]
		f.Revision, err = c.Save(t.Context(), invent.GroupsBatch, f.Revision, f.Choices)
		require.NoError(t, err)
	}
	var receipt struct{ Text string }
	require.NoError(t, c.Do(t.Context(), http.MethodGet, fmt.Sprintf("/api/v1/forms/%s/revisions/%d/receipt", invent.GroupsBatch, f.Revision), nil, &receipt))
	put(t, string(v), "receipt.txt", []byte(receipt.Text))
	text, err := json.MarshalIndent(f, "", "  ")
	require.NoError(t, err)
	put(t, string(v), "facts.json", text)
	return f
}

func (v version) writeMessages(t *testing.T, site *rig.Site, f facts) {
	ring := v.keys(t)
	db, err := records.OpenSQLite(t.Context(), filepath.Join(site.Dir, "zhiyuan.db"), ring)
	require.NoError(t, err)
	defer db.Close()
	slot := ring.Candidate(f.ExamNumber, f.IDNumber).Slot()
	forms, err := db.Newest(t.Context(), slot, ledger.Form(invent.GroupsBatch))
	require.NoError(t, err)
	require.Len(t, forms, 1)
	put(t, string(v), "entry.message", broker.EncodeEntries([]broker.Flushed{{Epoch: 1, Entry: forms[0].Entry.Bytes()}})[0])
	fence, err := broker.EncodeMarker(broker.Marker{Fence: &broker.Fence{Slots: []ledger.Slot{slot}, Epoch: 2, Home: "shard-0", Redis: "redis:6379", Broker: "broker:10911"}}, ring)
	require.NoError(t, err)
	put(t, string(v), "fence.message", fence)
}

// sandbox is a line that only MariaDB's own client understands.
var sandbox = regexp.MustCompile(`(?m)^/\*M?!999999.*\n`)

func (v version) dumpMySQL(t *testing.T, site *rig.Site) {
	cfg, err := config.AsWritten(filepath.Join(site.Dir, "zhiyuan.yaml"))
	require.NoError(t, err)
	dsn, err := mysql.ParseDSN(cfg.MySQL)
	require.NoError(t, err)
	host, port, err := net.SplitHostPort(dsn.Addr)
	require.NoError(t, err)
	dump := exec.CommandContext(t.Context(), "mysqldump", "--no-defaults", "--host="+host, "--port="+port, "--user="+dsn.User, "--hex-blob", "--skip-comments", "--skip-add-locks", dsn.DBName)
	dump.Stderr = t.Output()
	text, err := dump.Output()
	require.NoError(t, err)
	put(t, string(v), "mysql.sql", sandbox.ReplaceAll(text, nil))
}
