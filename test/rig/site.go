package rig

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
)

// Province is where every Site's invented data comes from.
const Province = invent.Province(1)

// Site is a folder in which commands run, as an operator's would.
type Site struct {
	t   testing.TB
	Dir string
	// Env holds ZHIYUAN_ settings for every command.
	Env []string

	processes int
}

// Empty returns a folder that holds no site yet.
func Empty(t testing.TB) *Site {
	t.Helper()
	// All of a test's candidates come from one address, and faster than people do.
	return &Site{t: t, Dir: Folder(t), Env: []string{
		"ZHIYUAN_LIMITS_PER_ADDRESS=1000000", "ZHIYUAN_LIMITS_PER_CANDIDATE=1000000", "ZHIYUAN_LIMITS_PER_ROUTE=1000000",
	}}
}

// NewSite runs init with the flags: none for an embedded site, --stack for a sharded one.
func NewSite(t testing.TB, flags ...string) *Site {
	t.Helper()
	s := Empty(t)
	s.Run(append([]string{"init", "."}, flags...)...)
	return s
}

// Command prepares a zhiyuan command, shielded from the settings of whoever runs the tests.
func (s *Site) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.SysProcAttr = s.Dir, childAttributes
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ZHIYUAN_") }), s.Env...)
	return cmd
}

// Run runs a zhiyuan command that must succeed, and returns its standard output.
func (s *Site) Run(args ...string) []byte {
	s.t.Helper()
	var stderr bytes.Buffer
	cmd := s.Command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("zhiyuan %v: %v\n%s%s", args, err, out, &stderr)
	}
	return out
}

// Serve starts a node with the flags, and waits until it is ready.
func (s *Site) Serve(flags ...string) *Process {
	s.t.Helper()
	p := s.Process(append([]string{"serve"}, flags...)...)
	p.Start()
	return p
}

func (s *Site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *Site) write(name string, content func(io.Writer) error) string {
	s.t.Helper()
	f, err := os.Create(filepath.Join(s.Dir, name))
	s.check(err)
	s.check(content(f))
	s.check(f.Close())
	return name
}

func (s *Site) read(name string) io.Reader {
	s.t.Helper()
	f, err := os.Open(filepath.Join(s.Dir, name))
	s.check(err)
	s.t.Cleanup(func() { _ = f.Close() })
	return f
}

// importRows runs an import, which must report this many rows.
func (s *Site) importRows(want int, args ...string) {
	s.t.Helper()
	var report struct{ Rows int }
	s.check(json.Unmarshal(s.Run(slices.Concat([]string{"import"}, args, []string{"--json"})...), &report))
	if report.Rows != want {
		s.t.Fatalf("import %v reports %d rows, want %d", args, report.Rows, want)
	}
}

// ImportBatch imports one of invent's batches, open now, with a plan of so many colleges.
func (s *Site) ImportBatch(code string, colleges int) *filing.Plan {
	s.t.Helper()
	plan := Province.Plan(invent.Batch(code, time.Now()), colleges)
	s.Run("import", "batches", s.write(code+".yaml", func(w io.Writer) error { return invent.WriteBatches(w, []filing.Batch{*plan.Batch}) }))
	s.importRows(len(plan.Rows), "plan", "--batch", code, s.write(code+".csv", func(w io.Writer) error { return invent.WritePlan(w, plan) }))
	return plan
}

// ImportCandidates imports n candidates, and returns a client of the node for each, not yet activated.
func (s *Site) ImportCandidates(n int, node *Process) []*Client {
	s.t.Helper()
	s.importRows(n, "candidates", "--codes", "codes.csv", "--overwrite", s.write("roster.csv", func(w io.Writer) error { return Province.WriteRoster(w, n) }))
	rows, err := csv.NewReader(s.read("codes.csv")).ReadAll()
	s.check(err)
	rows[0][0] = strings.TrimPrefix(rows[0][0], "\ufeff")
	number, code := slices.Index(rows[0], "考生号"), slices.Index(rows[0], "激活码")
	codes := make(map[string]string, n)
	for _, row := range rows[1:] {
		codes[row[number]] = row[code]
	}
	clients := make([]*Client, n)
	for i := range clients {
		p := Province.Candidate(i)
		clients[i] = &Client{URL: node.URL, Profile: p, Code: codes[p.ExamNumber]}
	}
	return clients
}

// Export exports a batch's forms, and returns them by exam number.
func (s *Site) Export(batch string) map[string]Form {
	s.t.Helper()
	name := batch + ".jsonl"
	s.check(os.RemoveAll(filepath.Join(s.Dir, name)))
	s.Run("export", "forms", "--batch", batch, "--out", name, "--overwrite")
	forms := map[string]Form{}
	for lines := json.NewDecoder(s.read(name)); lines.More(); {
		var line struct {
			ExamNumber string `json:"exam_number"`
			Form
		}
		s.check(lines.Decode(&line))
		if _, twice := forms[line.ExamNumber]; twice {
			s.t.Fatalf("the export lists %s twice", line.ExamNumber)
		}
		forms[line.ExamNumber] = line.Form
	}
	return forms
}
