//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"zhiyuan/admin/job"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/site"
)

const (
	province = invent.Province(1)
	batch    = invent.GroupsBatch
	colleges = 1000
	// drafts is how many different forms are sent for each combination of subjects and qualifications.
	drafts = 128
)

var (
	password = keys.PasswordKey{1}
	// loopback is where the load comes from. A candidate mostly saves from the same device again.
	loopback = ledger.Origin{Address: netip.MustParseAddr("127.0.0.1")}
)

// person is an invented candidate who has signed in and saved a full form.
type person struct {
	number   int
	id       ledger.Candidate
	idNumber string
	token    string
	// forms are the numbers of the forms that are valid for them.
	forms *[]int
}

// cohort is a site and its candidates, in a random order.
type cohort struct {
	*site.Site
	dir    string
	people []person
	// teachers are the tokens of one class teacher for each connection.
	teachers []string
	forms    [][]filing.Choice
	// texts are the forms as the ends of saves' bodies.
	texts [][]byte
}

// makeSite imports n candidates as an operator would, unless the folder has them from an earlier run.
func makeSite(ctx context.Context, dir string, n int, sharded bool) error {
	if _, err := os.Stat(filepath.Join(dir, "codes.csv")); err == nil {
		return nil
	}
	args := []string{"init", dir}
	if sharded {
		args = append(args, "--stack", filepath.Join(os.Getenv("ZHIYUAN_STACK"), "stack.yaml"))
	}
	if err := zhiyuan(ctx, dir, args...).Run(); err != nil {
		return err
	}
	plan := province.Plan(invent.Batch(batch, time.Now()), colleges)
	for _, step := range []struct {
		file  string
		write func(io.Writer) error
		args  []string
	}{
		{"batches.yaml", func(w io.Writer) error { return invent.WriteBatches(w, []filing.Batch{*plan.Batch}) }, []string{"batches"}},
		{"plan.csv", func(w io.Writer) error { return invent.WritePlan(w, plan) }, []string{"plan", "--batch", batch}},
		{"roster.csv", func(w io.Writer) error { return province.WriteRoster(w, n) }, []string{"candidates", "--codes", filepath.Join(dir, "codes.csv")}},
	} {
		var text bytes.Buffer
		file := filepath.Join(dir, step.file)
		if err := errors.Join(step.write(&text), os.WriteFile(file, text.Bytes(), 0o600)); err != nil {
			return err
		}
		if err := zhiyuan(ctx, dir, append(append([]string{"import"}, step.args...), file)...).Run(); err != nil {
			return err
		}
	}
	return nil
}

func newCohort(s *site.Site, dir string, n int) (*cohort, error) {
	c := &cohort{Site: s, dir: dir, people: make([]person, n)}
	forms, pools := province.Forms(s.Catalog.Snapshot().Batch(batch).Plan), map[string]*[]int{}
	for i, number := range rand.New(rand.NewPCG(1, 1)).Perm(n) {
		p := province.Candidate(number)
		standing := fmt.Sprint(p.Track, p.Subjects, p.Qualifications)
		if pools[standing] == nil {
			pools[standing] = new([]int)
		}
		if pool := pools[standing]; len(*pool) < drafts {
			*pool, c.forms = append(*pool, len(c.forms)), append(c.forms, forms.Full(&p, 0))
		}
		id := s.Keys.Candidate(p.ExamNumber, p.IDNumber)
		token := keys.Token{Candidate: id, Session: sessionOf(id), Expires: time.Now().Add(s.Config.SessionLifetime)}
		c.people[i] = person{number, id, p.IDNumber, s.Keys.SignToken(token), pools[standing]}
	}
	for _, form := range c.forms {
		text, err := json.Marshal(form)
		if err != nil {
			return nil, err
		}
		c.texts = append(c.texts, append(text, '}'))
	}
	return c, os.WriteFile(filepath.Join(dir, "forms"), bytes.Join(c.texts, []byte("\n")), 0o600)
}

func sessionOf(id ledger.Candidate) (s ledger.Session) {
	binary.BigEndian.PutUint64(s[:], uint64(id))
	return s
}

func (p *person) anyForm() int { return (*p.forms)[rand.IntN(len(*p.forms))] }

// visitors are the fifth who sign in during the run, which ends their tokens. The others are residents.
func (c *cohort) visitors() []person  { return c.people[:len(c.people)/5] }
func (c *cohort) residents() []person { return c.people[len(c.people)/5:] }

func ids(people []person) []ledger.Candidate {
	cs := make([]ledger.Candidate, len(people))
	for i, p := range people {
		cs[i] = p.id
	}
	return cs
}

// enrol gives a password, a session and a form to everybody who has no form yet.
func (c *cohort) enrol(ctx context.Context) error {
	j := job.Job{Site: c.Site}
	b := c.Catalog.Snapshot().Batch(batch)
	err := job.Chunks(ctx, j, "", c.people, 4000, func(ctx context.Context, people []person) (none struct{}, err error) {
		views, err := j.Read(ctx, ids(people), ledger.Profile, b.Form)
		if err != nil {
			return none, err
		}
		var all errgroup.Group
		all.SetLimit(connections)
		for i, p := range people {
			if v := views[i].Versions; v[1].Entry == nil {
				all.Go(func() error { return c.enrolOne(ctx, p, v[0].Entry) })
			}
		}
		return none, all.Wait()
	}, nil)
	if err := errors.Join(err, c.Ledger.Sync(ctx)); err != nil {
		return err
	}
	if err := search.CatchUp(ctx, c.Site); err != nil {
		return err
	}
	index, err := search.OpenIndex(c.Site)
	if index != nil {
		err = index.Feed(ctx)
	}
	return errors.Join(err, c.appoint(ctx))
}

// appoint signs the teachers in.
func (c *cohort) appoint(ctx context.Context) error {
	c.teachers = nil
	for i, p := range c.people[:connections] {
		account := staff.Account{Login: fmt.Sprint("teacher", i), Name: "测试", Role: staff.Class, Scope: search.PlaceOf(new(province.Candidate(p.number)))}
		_, token, err := staff.Directory{Site: c.Site}.Instate(ctx, "bench", account, password)
		if err != nil {
			return err
		}
		c.teachers = append(c.teachers, token)
	}
	return nil
}

func (c *cohort) enrolOne(ctx context.Context, p person, profileEntry *ledger.Entry) error {
	b := c.Catalog.Snapshot().Batch(batch)
	step := dossier.Step{Candidate: p.id, Action: ledger.Activate, Arrival: c.Ledger.Now(p.id), Origin: loopback}
	profile, err := c.Codec.Profile(profileEntry)
	if err != nil {
		return err
	}
	credential, err := c.Codec.CredentialEntry(step, profile, password)
	if err != nil {
		return err
	}
	form, err := filing.Form{}.Apply(filing.Request{Act: filing.Save, Choices: c.forms[p.anyForm()], Arrival: step.Arrival}, b.Plan, profile)
	if err != nil {
		return err
	}
	step.Action = ledger.Save
	entry, err := c.Codec.FormEntry(step, b.Form, form)
	if err != nil {
		return err
	}
	return errors.Join(
		c.Ledger.Append(ctx, ledger.Change{Entry: credential}),
		c.Ledger.StartSession(ctx, ledger.SignIn{Candidate: p.id, Session: sessionOf(p.id), Profile: profileEntry.Digest, Credential: credential.Digest}),
		c.Ledger.Append(ctx, ledger.Change{Entry: entry, Session: sessionOf(p.id)}),
	)
}

// revisions returns the newest revision of these people's forms.
func (c *cohort) revisions(ctx context.Context, people []person) (map[int64]uint32, error) {
	revisions := make(map[int64]uint32, len(people))
	views, err := job.Job{Site: c.Site}.Read(ctx, ids(people), ledger.Form(batch))
	for i, v := range views {
		revisions[int64(people[i].id)] = v.Versions[0].Entry.HeadOrZero().Revision
	}
	return revisions, err
}
