// Package codes delivers activation codes, as a table or as cards, and issues new ones.
package codes

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sheet"
)

// Card is one candidate's code, with what it takes to hand it to them. It is
// one string, which sorts by class, since a province's cards are held at once.
type Card string

const separator = "\x00"

// The parts of a card.
const (
	district = iota
	school
	class
	examNumber
	name
	code
	expires
)

// NewCard makes the card for a profile's current code.
func NewCard(j job.Job, c ledger.Candidate, p *filing.Profile) Card {
	return Card(strings.Join([]string{
		p.District, p.School, p.Class, p.ExamNumber, p.Name,
		j.Site.Keys.ActivationCode(c, p.CodeIssue), p.CodeExpires.In(filing.China).Format("2006-01-02 15:04"),
	}, separator))
}

func (c Card) parts() []string { return strings.Split(string(c), separator) }

// Expiry is when a code that is issued now expires.
func Expiry(j job.Job) time.Time {
	return time.Now().Add(j.Site.Config.CodeLifetime).Truncate(time.Second).In(filing.China)
}

// Issue gives a profile its next code, which voids its password.
func Issue(p *filing.Profile, expiry time.Time) {
	p.CodeIssue++
	p.CodeExpires = expiry
}

var columns = []sheet.Column{
	{Name: "区县", Width: 16},
	{Name: "学校", Width: 16},
	{Name: "班级", Width: 16},
	{Name: "考生号", Width: 16},
	{Name: "姓名", Width: 16},
	{Name: "激活码", Width: 14},
	{Name: "有效期至", Width: 16},
}

// Deliver writes cards, by class, to a table or to an .html page for printing.
// Callers deliver first and issue afterwards, so no code is ever issued unseen.
func Deliver(j job.Job, path string, cards []Card) error {
	j.Advance("Writing activation codes", 0, 0)
	slices.Sort(cards)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html":
		return writePage(path, j.Site.Config, cards)
	case ".csv", ".xlsx":
	default:
		return fmt.Errorf("%s: a file of codes must end in .csv, .xlsx or .html", path)
	}
	w, err := sheet.Create(path, columns)
	if err != nil {
		return err
	}
	defer w.Discard()
	for _, card := range cards {
		if err := w.Write(card.parts()...); err != nil {
			return err
		}
	}
	_, err = w.Commit()
	return err
}
