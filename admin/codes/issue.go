package codes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

// Selection picks candidates. Empty fields pick everyone.
type Selection struct {
	ExamNumbers []string `json:"-"`
	District    string   `json:"district,omitempty"`
	School      string   `json:"school,omitempty"`
	Class       string   `json:"class,omitempty"`
	// All confirms that an empty selection is meant, where it would void printed cards.
	All bool `json:"all,omitempty"`
}

func (s Selection) holds(p *filing.Profile) bool {
	return !p.Shadow && (s.District == "" || s.District == p.District) && (s.School == "" || s.School == p.School) && (s.Class == "" || s.Class == p.Class)
}

func (s Selection) candidates(ctx context.Context, j job.Job) (cs []ledger.Candidate, err error) {
	if len(s.ExamNumbers) == 0 {
		return j.Everyone(ctx)
	}
	for _, number := range slices.Compact(slices.Sorted(slices.Values(s.ExamNumbers))) {
		c, err := j.Site.DB.ByExamNumber(ctx, number)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", number, err)
		}
		cs = append(cs, c)
	}
	return cs, nil
}

// Print delivers again the codes that are still unused and in date, and returns how many.
func Print(ctx context.Context, j job.Job, s Selection, path string) (int, error) {
	now := time.Now()
	picked, err := pick(ctx, j, s, func(p *filing.Profile, active bool) bool { return !active && now.Before(p.CodeExpires) })
	if err != nil {
		return 0, err
	}
	return len(picked), audited(ctx, j, "print codes", s, picked, path, func() error { return nil })
}

// Reissue gives new codes to the selected candidates who have not activated, and
// returns how many. A candidate named by exam number gets one in any case, which
// voids their password: that is never done to a whole class at once.
func Reissue(ctx context.Context, j job.Job, s Selection, path string) (int, error) {
	if len(s.ExamNumbers) == 0 && s.District+s.School+s.Class == "" && !s.All {
		return 0, errors.New("this would void every unused card: name candidates, a district, a school or a class, or give --all")
	}
	release, err := j.Alone(ctx)
	if err != nil {
		return 0, err
	}
	defer release()
	expiry, named := Expiry(j), len(s.ExamNumbers) > 0
	picked, err := pick(ctx, j, s, func(p *filing.Profile, active bool) bool {
		Issue(p, expiry)
		return !active || named
	})
	if err != nil {
		return 0, err
	}
	return len(picked), audited(ctx, j, "reissue codes", s, picked, path, func() error {
		return job.Chunks(ctx, j, "Issuing", picked, chunkSize, func(ctx context.Context, chunk []holder) (struct{}, error) {
			cs := make([]ledger.Candidate, len(chunk))
			for i, h := range chunk {
				cs[i] = h.candidate
			}
			return struct{}{}, j.EditProfiles(ctx, cs, func(i int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
				p, err := j.Site.Codec.Profile(newest)
				if err != nil || p.CodeIssue >= chunk[i].issue {
					return nil, "", err
				}
				Issue(p, expiry)
				return p, ledger.Reissue, nil
			})
		}, nil)
	})
}

const chunkSize = 1000

type holder struct {
	candidate ledger.Candidate
	issue     int
	card      Card
}

// pick makes a card for each selected profile, as wanted leaves it.
func pick(ctx context.Context, j job.Job, s Selection, wanted func(p *filing.Profile, active bool) bool) (all []holder, err error) {
	cs, err := s.candidates(ctx, j)
	if err != nil {
		return nil, err
	}
	err = job.Chunks(ctx, j, "Finding candidates", cs, chunkSize, func(ctx context.Context, cs []ledger.Candidate) (found []holder, err error) {
		views, err := j.Read(ctx, cs, ledger.Profile, ledger.Credential)
		if err != nil {
			return nil, err
		}
		for i, view := range views {
			p, err := j.Site.Codec.Profile(view.Versions[0].Entry)
			if errors.Is(err, ledger.ErrNotFound) {
				continue
			}
			credential, unreadable := j.Site.Codec.Credential(view.Versions[1].Entry)
			if err = errors.Join(err, unreadable); err != nil {
				return nil, err
			}
			if s.holds(p) && wanted(p, credential.Active(p)) {
				found = append(found, holder{cs[i], p.CodeIssue, NewCard(j, cs[i], p)})
			}
		}
		return found, nil
	}, func(found []holder) error {
		all = append(all, found...)
		return nil
	})
	if err == nil && len(all) == 0 {
		err = errors.New("no candidate in that selection is waiting for a code: all have activated, or a district, school or class is not spelt as in the roster")
	}
	return all, err
}

func audited(ctx context.Context, j job.Job, action string, s Selection, picked []holder, path string, issue func() error) error {
	detail := struct {
		Selection
		Codes int    `json:"codes"`
		File  string `json:"file"`
	}{s, len(picked), path}
	return j.Audited(ctx, action, "", detail, func() error {
		cards := make([]Card, len(picked))
		for i, h := range picked {
			cards[i] = h.card
		}
		if err := Deliver(j, path, cards); err != nil {
			return err
		}
		return issue()
	})
}
