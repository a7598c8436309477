//go:build stack

package partition_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// shortcuts are tempting simplifications of the protocol, each of which loses a save or shows a wrong
// one. All are patched into one test binary, where TAKEN is true only for the one that a run names.
var shortcuts = []struct{ name, file, correct, patched, test, failure string }{
	{
		"acknowledging before the commit", "save.go",
		"err := outcomeAt(call, i); err != nil", "err := outcomeAt(call, i); err != nil && !TAKEN",
		"TestASaveOvertakenByARebuildIsNotAcknowledged", "the answer to a void save",
	},
	{
		"committing without the flush", "read.go",
		"if v.Unsettled != nil && s.save(",
		"if v.Unsettled != nil && TAKEN { s.commit([]*save{{entry: v.Unsettled, epoch: parseEpoch(text(values[0]))}}); " +
			"v = ledger.Version{Entry: v.Unsettled} } else if v.Unsettled != nil && s.save(",
		"TestAReadFlushesWhatItSettles", "a settled read after losing Redis",
	},
	{
		"committing whichever entry is staged", "scripts.go",
		"return script{", `if TAKEN { source = without(source, " and digest(v[2]) == digest(head)") }; return script{`,
		"TestACommitPromotesOnlyItsOwnEntry", "a settled read after losing Redis",
	},
	{
		"a read that ignores a staged entry", "read.go",
		"v, err := c.version(", "if TAKEN { values[3+2*i] = nil }; v, err := c.version(",
		"TestAReadShowsWhatTheBrokerMayHave", "a settled read",
	},
	{
		"loading without the marker", "place.go",
		"err := c.drain(ctx, home, target.fence(slots, epoch))",
		"if TAKEN { return c.db.Write(ctx, func(tx *records.Tx) error { return tx.RaiseFence(`no log`, slots, epoch, records.Shard{Name: home.name}) }) }; " +
			"err := c.drain(ctx, home, target.fence(slots, epoch))",
		"TestALateEntryNeverCounts", "a settled read after losing Redis",
	},
	{
		"letting a late entry of an old epoch count", "../consumer/store.go",
		"case it.epoch >=", "case TAKEN || it.epoch >=",
		"TestALateEntryNeverCounts", "a settled read after losing Redis",
	},
	{
		// Loading reads the slot's row of the map once more, so the shortcut must skip that too.
		"claiming without reading the map again", "place.go",
		"r, err := c.refresh(ctx)", "if TAKEN { return nil }; r, err := c.refresh(ctx)",
		"TestAnOvertakenRebuilderOpensNothing", "a settled read after losing Redis",
	},
	{"claiming without reading the map again", "load.go", "if err == nil {\n\t\t\t\terr = c.db.StillFenced", "if err == nil && !TAKEN {\nerr = c.db.StillFenced", "", ""},
}

const switches = `import ("bytes"; "os")
func taken(name string) bool { return os.Getenv("SHORTCUT") == name }
func without(text []byte, part string) []byte { return bytes.ReplaceAll(text, []byte(part), nil) }`

func buildWithShortcuts(t *testing.T) (binary string) {
	t.Helper()
	sources := map[string]string{"switches.go": "package partition\n" + switches, "../consumer/switches.go": "package consumer\n" + switches}
	for _, s := range shortcuts {
		if sources[s.file] == "" {
			text, err := os.ReadFile(s.file)
			require.NoError(t, err)
			sources[s.file] = string(text)
		}
		require.Equal(t, 1, strings.Count(sources[s.file], s.correct), "%s: the code to patch has changed", s.name)
		sources[s.file] = strings.Replace(sources[s.file], s.correct, strings.Replace(s.patched, "TAKEN", "taken(`"+s.name+"`)", 1), 1)
	}

	dir, replace := t.TempDir(), map[string]string{}
	for file, text := range sources {
		replace[file] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		require.NoError(t, os.WriteFile(replace[file], []byte(text), 0o600))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))

	binary = filepath.Join(dir, "shortcuts.test")
	out, err := exec.CommandContext(t.Context(), "go", "test", "-c", "-tags", "stack", "-vet", "off", "-ldflags", "-s -w", "-overlay", filepath.Join(dir, "overlay.json"), "-o", binary).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return binary
}

func TestEachShortcutFailsATest(t *testing.T) {
	binary := buildWithShortcuts(t)
	for _, s := range shortcuts {
		if s.test == "" {
			continue
		}
		run := exec.CommandContext(t.Context(), binary, "-test.run", "^"+s.test+"$")
		run.Env = append(os.Environ(), "SHORTCUT="+s.name)
		out, err := run.CombinedOutput()
		require.Error(t, err, "%s passed its test", s.name)
		require.Contains(t, string(out), s.failure, s.name)
	}
}
