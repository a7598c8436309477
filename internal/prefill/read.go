package prefill

import (
	"errors"
	"regexp"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

const mostProblems = 50

// Reading is what a sheet says. While it has problems it has no choices, so that none is silently missing.
type Reading struct {
	Choices  []filing.Choice `json:"choices"`
	Problems []sheet.Problem `json:"problems"`
	// Doubts are for the candidate to weigh: names that are not the plan's, and rows left out.
	Doubts []sheet.Problem `json:"doubts"`
}

// line is one row of the sheet, with its codes as they were written.
type line struct {
	number int
	// order may be a fraction, as people write 2.5 to slip a row in. It is 0 in a sheet without numbers.
	order float64
	filing.Choice
	collegeName string
	majorNames  []string
}

// Read reads a file or pasted text. Whether the choices are allowed is for the rules to say.
func Read(data []byte, plan *filing.Plan, track filing.Track) (Reading, error) {
	r := Reading{Choices: []filing.Choice{}, Problems: []sheet.Problem{}, Doubts: []sheet.Problem{}}
	lines, err := r.readLines(data, plan)
	if problem, ok := errors.AsType[sheet.Problem](err); ok {
		r.Problems = append(r.Problems, forCandidates(problem))
	} else if err != nil {
		return r, err
	}
	if len(r.Problems) == 0 {
		r.assemble(lines, plan, track)
	}
	if len(r.Problems) > 0 {
		r.Choices, r.Problems, r.Doubts = []filing.Choice{}, r.Problems[:min(len(r.Problems), mostProblems)], r.Doubts[:0]
	}
	return r, nil
}

var optionAdvice = regexp.MustCompile(`(, or [a-z ]+ with|; choose one with|，?或用) --.*`)

// forCandidates drops the advice that is meant for the command line.
func forCandidates(p sheet.Problem) sheet.Problem {
	p.English, p.Chinese = optionAdvice.ReplaceAllString(p.English, ""), optionAdvice.ReplaceAllString(p.Chinese, "")
	return p
}

func (r *Reading) readLines(data []byte, plan *filing.Plan) ([]line, error) {
	book, err := sheet.OpenBytes(data, sheet.Upload)
	if err != nil {
		return nil, err
	}
	if lines, bare, err := r.readBare(book, plan); bare {
		return lines, err
	}
	return r.readTable(book, plan.Batch)
}
