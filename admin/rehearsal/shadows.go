package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"zhiyuan/admin/codes"
	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
)

// castSetting holds how many shadows may be registered. It is written before
// the first of them, and cleared after the last has been removed.
const castSetting = "rehearsal_shadows"

const chunkSize = 1000

// shadow is an invented candidate. Only one request of theirs is under way at a time.
type shadow struct {
	// name is the exam number and the ID number. No real one has a hyphen.
	name      string
	candidate ledger.Candidate
	role      *role

	code, token string
	// first is the revision that an earlier rehearsal left, and saved the last that was acknowledged.
	first, saved uint32
}

// cast names the same shadows each time, so that rehearsals do not swell the registry.
func cast(ring *keys.Ring, n int) []*shadow {
	all := make([]*shadow, n)
	for i := range all {
		name := fmt.Sprintf("SHADOW-%08d", i)
		all[i] = &shadow{name: name, candidate: ring.Candidate(name, name)}
	}
	return all
}

func candidatesOf(shadows []*shadow) []ledger.Candidate {
	cs := make([]ledger.Candidate, len(shadows))
	for i, s := range shadows {
		cs[i] = s.candidate
	}
	return cs
}

func noteCast(ctx context.Context, j job.Job, n string) error {
	return j.Site.DB.Write(ctx, func(tx *records.Tx) error { return tx.Set(castSetting, n) })
}

// register gives each shadow a profile and an activation code, as an import would.
func register(ctx context.Context, j job.Job, batch string, shadows []*shadow) error {
	if err := noteCast(ctx, j, strconv.Itoa(len(shadows))); err != nil {
		return err
	}
	until := time.Now().Add(24 * time.Hour)
	return job.Chunks(ctx, j, "Registering shadows", shadows, chunkSize, func(ctx context.Context, chunk []*shadow) (none struct{}, _ error) {
		if err := reserve(ctx, j, chunk); err != nil {
			return none, err
		}
		return none, j.EditProfiles(ctx, candidatesOf(chunk), func(i int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
			s := chunk[i]
			if newest != nil && newest.Action != ledger.Remove {
				return nil, "", nil
			}
			p := s.role.profile
			p.ExamNumber, p.IDNumber, p.Shadow = s.name, s.name, true
			p.Rounds, p.Extensions = []string{batch}, map[string]time.Time{batch: until}
			if newest != nil {
				earlier, err := j.Site.Codec.ProfileIn(newest)
				if err != nil {
					return nil, "", err
				}
				p.CodeIssue = earlier.CodeIssue
			}
			codes.Issue(&p, until)
			s.code = j.Site.Keys.ActivationCode(s.candidate, p.CodeIssue)
			return &p, ledger.Register, nil
		})
	}, nil)
}

func reserve(ctx context.Context, j job.Job, shadows []*shadow) error {
	var (
		registrations []records.Registration
		pointers      []ledger.Pointer
	)
	for _, sh := range shadows {
		registrations = append(registrations, records.Registration{ExamNumber: sh.name, Candidate: sh.candidate})
		pointers = append(pointers, ledger.Pointer{Lookup: j.Site.Keys.Lookup(sh.name), Candidate: sh.candidate})
	}
	if err := j.Site.DB.Write(ctx, func(tx *records.Tx) error { return tx.Reregister(registrations, pointers) }); err != nil {
		return err
	}
	return j.Publish(ctx, pointers)
}

// dismiss removes whatever shadows there are. The caller holds the job lock, so no rehearsal is using them.
func dismiss(ctx context.Context, j job.Job) error {
	text, err := j.Site.DB.Setting(ctx, castSetting)
	if text == "" || err != nil {
		return err
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > MaxShadows {
		return fmt.Errorf("the setting %s is %q, which is no number of shadows", castSetting, text)
	}
	for chunk := range slices.Chunk(candidatesOf(cast(j.Site.Keys, n)), chunkSize) {
		j.Advance("Removing shadows", 0, 0)
		err := j.EditProfiles(ctx, chunk, func(_ int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
			if newest == nil || newest.Action == ledger.Remove {
				return nil, "", nil
			}
			p, err := j.Site.Codec.Profile(newest)
			if err != nil || !p.Shadow {
				return nil, "", err
			}
			return p, ledger.Remove, nil
		})
		if err != nil {
			return err
		}
	}
	return noteCast(ctx, j, "")
}

// tidyInterval can be long: shadows that are left show nowhere, and the next rehearsal removes them first.
const tidyInterval = time.Minute

// Tidy removes the shadows of any rehearsal that was killed: at once, and then now and again until ctx ends.
func Tidy(ctx context.Context, s *site.Site) {
	repeat.Every(ctx, s.Log, "removing a killed rehearsal's shadows", tidyInterval, 0, func(ctx context.Context) error {
		if left, err := s.DB.Setting(ctx, castSetting); left == "" || err != nil {
			return err
		}
		release, err := s.DB.TryJobLock(ctx)
		if errors.Is(err, records.ErrJobRunning) {
			return nil
		} else if err != nil {
			return err
		}
		defer release()
		return dismiss(ctx, job.Job{Site: s, Operator: "rehearsal"})
	})
}
