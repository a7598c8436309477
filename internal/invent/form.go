package invent

import (
	"cmp"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"zhiyuan/internal/filing"
)

// Forms fills in forms from one plan, invented or real. It is safe for concurrent use.
type Forms struct {
	province Province
	plan     *filing.Plan
	options  sync.Map // by standing; each a []option, the hardest to enter first
}

// standing is all that decides which rows are open to a candidate.
type standing struct {
	track          filing.Track
	subjects       filing.Subjects
	qualifications string
}

// option is what one choice could name, with the majors in it that are open.
type option struct {
	college, group string
	majors         []string
	rank           int
}

// Forms prepares to fill in forms from the plan.
func (p Province) Forms(plan *filing.Plan) *Forms { return &Forms{province: p, plan: plan} }

// Full returns a form that is as full as the plan allows: choices around the
// candidate's rank, boldest first. Each draft number gives another form. It is
// valid if the candidate reaches the batch's line.
func (f *Forms) Full(c *filing.Profile, draft int) []filing.Choice {
	b, options := f.plan.Batch, f.optionsFor(c)
	r := f.province.random(formStream, uint64(crc32.ChecksumIEEE([]byte(c.ExamNumber)))<<32|uint64(uint32(draft)))

	// The window holds a few times what the form does, so drafts differ.
	width := min(len(options), max(4*b.Choices, 40))
	middle, _ := slices.BinarySearchFunc(options, c.Rank, func(o option, rank int) int { return cmp.Compare(o.rank, rank) })
	if middle == len(options) && middle > 0 && options[middle-1].rank == 0 {
		middle = r.IntN(len(options)) // the plan gives no earlier ranks
	}
	window := options[max(0, min(middle-width/3, len(options)-width)):][:width]

	picked := r.Perm(width)[:min(width, b.Choices)]
	slices.Sort(picked)
	choices := make([]filing.Choice, len(picked))
	for i, n := range picked {
		choices[i] = window[n].choice(r, b)
	}
	return choices
}

func (o option) choice(r *rand.Rand, b *filing.Batch) filing.Choice {
	c := filing.Choice{College: o.college, Group: o.group}
	if b.MajorsPerChoice > 0 {
		majors := slices.Clone(o.majors)
		r.Shuffle(len(majors), func(i, j int) { majors[i], majors[j] = majors[j], majors[i] })
		c.Majors = majors[:min(len(majors), b.MajorsPerChoice)]
	}
	if b.Shape != filing.Majors {
		c.Adjust = new(b.AdjustRequired || r.IntN(15) > 0)
	}
	return c
}

func (f *Forms) optionsFor(c *filing.Profile) []option {
	key := standing{c.Track, c.Subjects, strings.Join(c.Qualifications, ",")}
	options, ok := f.options.Load(key)
	if !ok {
		options, _ = f.options.LoadOrStore(key, openOptions(f.plan, c))
	}
	return options.([]option)
}

func openOptions(plan *filing.Plan, c *filing.Profile) []option {
	b := plan.Batch
	var options []option
	index := map[filing.RowKey]int{}
	for i := range plan.Rows {
		row := &plan.Rows[i]
		if reason, _ := row.ClosedTo(c); reason != "" || plan.Find(row.College, row.Group, row.Major, c.EffectiveTrack()) != row {
			continue
		}
		key := filing.RowKey{College: row.College}
		switch b.Shape {
		case filing.Groups:
			key.Group = row.Group
		case filing.Majors:
			key.Major = row.Major
		}
		n, seen := index[key]
		if !seen {
			n, index[key] = len(options), len(options)
			options = append(options, option{college: key.College, group: key.Group})
		}
		options[n].majors = append(options[n].majors, row.Major)
		if len(row.Past) > 0 {
			options[n].rank = max(options[n].rank, row.Past[0].Rank)
		}
	}
	full := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return len(o.majors) < b.MajorsPerChoice })
	if len(full) >= b.Choices {
		options = full
	}
	slices.SortStableFunc(options, func(x, y option) int { return cmp.Compare(x.rank, y.rank) })
	return options
}
