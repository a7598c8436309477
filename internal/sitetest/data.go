package sitetest

import (
	"errors"
	"fmt"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// Batch returns an open batch "benke" of 45 groups with 6 majors each.
func Batch() *filing.Batch {
	now := time.Now()
	return &filing.Batch{
		Code: "benke", Name: "本科批", Shape: filing.Groups, Choices: 45, MajorsPerChoice: 6,
		Opens: now.Add(-time.Hour), Closes: now.Add(time.Hour), Counts: filing.LastSaveCounts,
	}
}

// Rows returns a plan of the colleges "0001" to "0060", each with a group "01"
// of the majors "001" to "008", all open to everybody.
func Rows() []filing.Row {
	var rows []filing.Row
	for college := 1; college <= 60; college++ {
		for major := 1; major <= 8; major++ {
			rows = append(rows, filing.Row{
				College: fmt.Sprintf("%04d", college), CollegeName: fmt.Sprintf("虚构第%d大学", college), Group: "01",
				Major: fmt.Sprintf("%03d", major), MajorName: fmt.Sprintf("虚构专业%d", major), Seats: major,
			})
		}
	}
	return rows
}

// Choices returns a form for Batch and Rows, with one choice for each college number.
func Choices(colleges ...int) []filing.Choice {
	choices := make([]filing.Choice, len(colleges))
	for i, college := range colleges {
		choices[i] = filing.Choice{College: fmt.Sprintf("%04d", college), Group: "01", Majors: []string{"002", "001"}, Adjust: new(true)}
	}
	return choices
}

// PutBatch stores a batch and, unless rows is nil, the next version of its plan.
func (s *Site) PutBatch(b *filing.Batch, rows []filing.Row) {
	s.t.Helper()
	var version uint32
	if old := s.Catalog.Snapshot().Batch(b.Code); old != nil {
		version = old.Plan.Version
	}
	require.NoError(s.t, s.DB.Write(s.t.Context(), func(tx *records.Tx) error {
		if err := tx.PutBatch(b); err != nil || rows == nil {
			return err
		}
		return tx.PutPlan(b.Code, version, rows)
	}))
	require.NoError(s.t, s.Catalog.Refresh(s.t.Context()))
}

// Person is a registered candidate, with what they need to activate.
type Person struct {
	filing.Profile
	ID   ledger.Candidate
	Code string
	// Key is a password of their own; it is not set until they activate.
	Key keys.PasswordKey
}

// Profile returns the nth invented candidate.
func Profile(n int) filing.Profile {
	digits := fmt.Sprintf("99%04d200901%02d%03d", n/28000, 1+n/1000%28, n%1000)
	return filing.Profile{
		ExamNumber: fmt.Sprintf("2799%010d", n), Name: fmt.Sprintf("测试%d", n), IDNumber: digits + string(filing.CheckDigit(digits)),
		Phone: fmt.Sprintf("199%08d", n), District: "东区", School: "第一中学", Class: "1班",
		Subjects: filing.Physics | filing.Chemistry | filing.Biology, Score: new(600.0), Rank: 1 + n,
		CodeIssue: 1, CodeExpires: time.Now().Add(time.Hour).Round(0).UTC(),
	}
}

// Register registers a candidate.
func (s *Site) Register(p filing.Profile) Person {
	s.t.Helper()
	return s.RegisterAll([]filing.Profile{p})[0]
}

// RegisterAll registers candidates the way an import does.
func (s *Site) RegisterAll(profiles []filing.Profile) []Person {
	s.t.Helper()
	var (
		ctx           = s.t.Context()
		people        []Person
		registrations []records.Registration
		pointers      []ledger.Pointer
		changes       []ledger.Change
	)
	for _, p := range profiles {
		person := Person{Profile: p, ID: s.Keys.Candidate(p.ExamNumber, p.IDNumber)}
		person.Code = s.Keys.ActivationCode(person.ID, p.CodeIssue)
		copy(person.Key[:], p.ExamNumber)
		people = append(people, person)
		registrations = append(registrations, records.Registration{ExamNumber: p.ExamNumber, Candidate: person.ID})
		pointers = append(pointers, ledger.Pointer{Lookup: s.Keys.Lookup(p.IDNumber), Candidate: person.ID})
		changes = append(changes, s.profileChange(person.ID, nil, ledger.Register, &p))
	}
	require.NoError(s.t, s.DB.Write(ctx, func(tx *records.Tx) error {
		return errors.Join(tx.Register(registrations), tx.PutPointers(pointers))
	}))
	require.NoError(s.t, s.Ledger.Publish(ctx, pointers))
	require.NoError(s.t, errors.Join(s.Ledger.AppendMany(ctx, changes)...))
	return people
}

// Correct stores the person's profile as it now is.
func (s *Site) Correct(p Person, action ledger.Action) {
	s.t.Helper()
	view, err := s.Ledger.Read(s.t.Context(), p.ID, ledger.Profile)
	require.NoError(s.t, err)
	require.NoError(s.t, s.Ledger.Append(s.t.Context(), s.profileChange(p.ID, view.Versions[0].Entry, action, &p.Profile)))
}

func (s *Site) profileChange(c ledger.Candidate, previous *ledger.Entry, action ledger.Action, p *filing.Profile) ledger.Change {
	entry, err := s.Codec.ProfileEntry(dossier.Step{Candidate: c, Previous: previous, Action: action, Arrival: s.Ledger.Now(c)}, p)
	require.NoError(s.t, err)
	return ledger.Change{Entry: entry}
}

// StopClock makes every request arrive at the given time. On the sharded backing that must be within a few seconds of now.
func (s *Site) StopClock(at time.Time) { s.Ledger = stopped{s.Ledger, at} }

type stopped struct {
	ledger.Ledger
	at time.Time
}

func (l stopped) Now(ledger.Candidate) time.Time { return l.at }

// Find follows an ID number's pointer, as a sign-in does.
func (s *Site) Find(idNumber string) (ledger.Candidate, error) {
	attempt := &ledger.Attempt{Lookup: s.Keys.Lookup(idNumber), Now: uint32(time.Now().Unix())}
	attempt.Excuse()
	c, _, err := s.Ledger.Knock(s.t.Context(), attempt)
	return c, err
}
