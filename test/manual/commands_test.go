// Package manual_test holds the manual to the product.
package manual_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/sheet"
	"zhiyuan/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

// commands returns a page's shell commands, without their comments.
func commands(t *testing.T, page string) (all []string) {
	t.Helper()
	for _, block := range shellBlock.FindAllStringSubmatch(read(t, rig.Root(), page), -1) {
		for line := range strings.Lines(block[1]) {
			command, _, _ := strings.Cut(line, "#")
			all = append(all, strings.TrimSpace(command))
		}
	}
	require.NotEmpty(t, all)
	return all
}

func TestTheReadmesCommandsRun(t *testing.T) {
	follow(t, "README.md")
	require.Equal(t, commands(t, "README.md"), commands(t, "README.zh.md"))
}

func TestTheGuideLeadsToASealedResult(t *testing.T) {
	o := follow(t, "docs/round.md")
	require.Contains(t, read(t, o.site.Dir, "sealed", "benke-1", "result.jsonl"), `"outcome":"filed"`)
}

// operator types a page's commands, and brings the files that they name.
type operator struct {
	*testing.T
	site *rig.Site
	plan *filing.Plan
}

func follow(t *testing.T, page string) operator {
	o := operator{t, rig.Empty(t), rig.Province.Plan(invent.Batch(invent.GroupsBatch, time.Now()), 100)}
	for _, command := range commands(t, page) {
		switch words := strings.Fields(command); {
		case command == "go install ./cmd/zhiyuan": // rig.Main has built it
		case words[0] == "make": // the demo has tests of its own, and this is part of make test
			require.Contains(t, read(t, rig.Root(), "Makefile"), "\n"+words[1]+":")
		case words[0] == "cd":
			o.site.Dir = filepath.Join(o.site.Dir, words[1])
		case command == "zhiyuan serve":
			o.oneCandidateFiles(o.site.Serve())
		default:
			if words[1] == "import" {
				o.bring(words[3])
			}
			o.run(command)
		}
	}
	return o
}

func (o operator) run(command string) {
	zhiyuan := o.site.Command()
	shell := exec.CommandContext(o.Context(), "sh", "-ec", command)
	shell.Dir, shell.Env = zhiyuan.Dir, zhiyuan.Env
	shell.Env = append(shell.Env, "PATH="+filepath.Dir(zhiyuan.Path)+":"+os.Getenv("PATH"))
	out, err := shell.CombinedOutput()
	require.NoError(o, err, "%s\n%s", command, out)
}

func (o operator) bring(name string) {
	var text bytes.Buffer
	switch name {
	case "batches.yaml":
		require.NoError(o, invent.WriteBatches(&text, []filing.Batch{*o.plan.Batch}))
	case "deadline.yaml": // an earlier one, so that the test need not wait for it
		fmt.Fprintf(&text, "batches: [{code: benke, closes: %s}]", time.Now().Add(-time.Minute).Format(time.RFC3339))
	case "plan.xlsx":
		require.NoError(o, invent.WritePlan(&text, o.plan))
	case "correction.xlsx":
		o.plan.Rows[0].Seats++
		require.NoError(o, invent.WritePlan(&text, &filing.Plan{Batch: o.plan.Batch, Rows: o.plan.Rows[:1]}))
	case "roster.xlsx":
		require.NoError(o, rig.Province.WriteRoster(&text, 20))
	case "scores.xlsx":
		fmt.Fprintf(&text, "考生号,总分,位次\n%s,612,4321\n", rig.Province.Candidate(1).ExamNumber)
	default:
		o.Fatalf("the page imports %s, which this test does not have", name)
	}
	path := filepath.Join(o.site.Dir, name)
	require.NoError(o, os.RemoveAll(path))
	if filepath.Ext(name) == ".yaml" {
		require.NoError(o, os.WriteFile(path, text.Bytes(), 0o600))
		return
	}
	rows := o.table(&text)
	columns := make([]sheet.Column, len(rows[0]))
	for i, header := range rows[0] {
		columns[i].Name = header
	}
	require.NoError(o, sheet.WriteAll(path, columns, rows[1:]))
}

func (o operator) table(text io.Reader) [][]string {
	rows, err := csv.NewReader(text).ReadAll()
	require.NoError(o, err)
	return rows
}

func (o operator) oneCandidateFiles(node *rig.Process) {
	c := &rig.Client{URL: node.URL, Profile: rig.Province.Candidate(0)}
	rows := o.table(strings.NewReader(strings.TrimPrefix(read(o.T, o.site.Dir, "codes.csv"), "\ufeff")))
	own := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, c.Profile.ExamNumber) })
	c.Code = rows[own][slices.Index(rows[0], "激活码")]
	require.NoError(o, rig.Insist(o.Context(), c.Activate))
	require.NoError(o, rig.Insist(o.Context(), func(ctx context.Context) error {
		_, err := c.Save(ctx, invent.GroupsBatch, 0, rig.Province.Forms(o.plan).Full(&c.Profile, 1))
		return err
	}))
}
