//go:build stack

package drill

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

// skewSource is added to package time. The product has no setting for a wrong
// clock, and a Go binary ignores libfaketime.
const skewSource = `
var skewSeconds = func() (n int64) {
	text, _ := syscall.Getenv("SKEW")
	d, _ := ParseDuration(text)
	return int64(d / Second)
}()
`

// buildSkewed builds zhiyuan on a standard library whose time of day is off by $SKEW.
func (p *province) buildSkewed() (binary string) {
	root, err := exec.CommandContext(p.t.Context(), "go", "env", "GOROOT").Output()
	require.NoError(p.t, err)
	original := filepath.Join(strings.TrimSpace(string(root)), "src", "time", "time.go")
	text, err := os.ReadFile(original)
	require.NoError(p.t, err)
	const reading = "func Now() Time {\n\tsec, nsec, mono := runtimeNow()\n"
	require.Contains(p.t, string(text), reading)
	source := strings.NewReplacer(reading, reading+"\tsec += skewSeconds\n", "import (\n", "import (\n\t\"syscall\"\n").Replace(string(text))

	dir := p.t.TempDir()
	patched, overlay, binary := filepath.Join(dir, "time.go"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "zhiyuan")
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{original: patched}})
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(patched, []byte(source+skewSource), 0o600))
	require.NoError(p.t, os.WriteFile(overlay, replace, 0o600))
	build := exec.CommandContext(p.t.Context(), "go", "build", "-buildvcs=false", "-overlay", overlay, "-o", binary, "./cmd/zhiyuan")
	build.Dir = rig.Root()
	out, err := build.CombinedOutput()
	require.NoError(p.t, err, "%s", out)
	return binary
}

// skews returns restarts of one node of each role with a wrong clock, which it keeps until the next one.
func (p *province) skews() (faults []fault) {
	binary := p.buildSkewed()
	for _, skew := range []string{"7m", "-7m"} {
		faults = append(faults, fault{name: fmt.Sprintf("clocks off by %s", skew), everybody: true, inject: func() func() {
			nodes := []*rig.Process{p.students[1], p.consumers[1], p.reconcilers[0]}
			for _, node := range nodes {
				node.Binary, node.Env = binary, []string{"SKEW=" + skew}
			}
			kill(nodes...)()
			return nothing
		}})
	}
	return faults
}
