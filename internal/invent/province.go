// Package invent makes up a province for the demo, tests and benchmarks: its
// candidates, batches, plans and forms. The same seed gives the same province.
// No person, school or college in it exists.
package invent

import (
	"math"
	"math/rand/v2"
	"time"

	"zhiyuan/internal/filing"
)

// Province is a seed. Its methods are safe for concurrent use.
type Province uint64

// Each kind of thing draws from a stream of its own, by its number, so that any
// one can be made without those before it.
const (
	candidateStream = iota
	collegeStream
	planStream
	formStream
)

func (p Province) random(stream, n uint64) *rand.Rand {
	return rand.New(rand.NewPCG(scramble(uint64(p)<<2|stream), scramble(n)))
}

// scramble is SplitMix64's finaliser: PCG's first draws from nearby seeds are alike.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// Scores are spread normally. Ranks are those of a province of a million,
// however few of its candidates are asked for.
const (
	meanScore   = 505
	scoreSpread = 65
	topScore    = 712
)

func rankOf(score int, t filing.Track) int {
	cohort := 625_000.0
	if t == filing.HistoryTrack {
		cohort = 375_000
	}
	above := math.Erfc(float64(score-meanScore)/scoreSpread/math.Sqrt2) / 2
	return max(1, int(above*cohort))
}

// The codes of the batches.
const (
	GroupsBatch   = "benke"
	MajorsBatch   = "zhuanye"
	CollegesBatch = "tiqian"
	PracticeBatch = "moni"
)

// Batches returns a batch of each shape and a practice batch, all open from the
// day before now until some days after. None has a line, so everybody may file.
func Batches(now time.Time) []filing.Batch {
	year, month, day := now.In(filing.China).Date()
	at := func(days, hour int) time.Time { return time.Date(year, month, day+days, hour, 0, 0, 0, filing.China) }
	opens := at(-1, 9)
	return []filing.Batch{
		{
			Code: CollegesBatch, Name: "本科提前批", Shape: filing.Colleges, Choices: 5, MajorsPerChoice: 6,
			Opens: opens, Closes: at(7, 16), Counts: filing.ConfirmedCounts, ConfirmExtra: 2 * time.Hour, Unconfirms: new(2), ShowRanks: true,
		},
		{
			Code: GroupsBatch, Name: "本科批（院校专业组）", Shape: filing.Groups, Choices: 45, MajorsPerChoice: 6,
			Opens: opens, Closes: at(10, 16), Counts: filing.LastSaveCounts, ShowRanks: true,
		},
		{
			Code: MajorsBatch, Name: "常规批（专业+院校）", Shape: filing.Majors, Choices: 96, MajorsPerChoice: 1,
			Opens: opens, Closes: at(12, 18), Counts: filing.LastSaveCounts, ShowRanks: true,
		},
		{
			Code: PracticeBatch, Name: "模拟填报", Shape: filing.Groups, Choices: 45, MajorsPerChoice: 6,
			Opens: opens, Closes: at(14, 18), Counts: filing.LastSaveCounts, ShowRanks: true, Practice: true,
		},
	}
}

// Batch returns the one of Batches with this code, and panics at any other.
func Batch(code string, now time.Time) *filing.Batch {
	for _, b := range Batches(now) {
		if b.Code == code {
			return &b
		}
	}
	panic("invent: no batch " + code)
}
