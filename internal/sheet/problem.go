package sheet

import (
	"fmt"
	"slices"
)

// Words is one message, for the operator in English and for the clerk or
// candidate who made the file in Chinese.
type Words struct {
	English string `json:"message"`
	Chinese string `json:"message_zh"`
}

// Say formats both languages from the same arguments.
func Say(english, chinese string, args ...any) Words {
	return Words{fmt.Sprintf(english, args...), fmt.Sprintf(chinese, args...)}
}

// Problem is something wrong with a file. Row is 0 if it concerns the whole
// file, and Column is empty if it concerns a whole row.
type Problem struct {
	Row    int    `json:"row"`
	Column string `json:"column"`
	Value  string `json:"value,omitempty"`
	Words
}

func (p Problem) Error() string {
	place := ""
	if p.Row > 0 {
		place = fmt.Sprintf("row %d", p.Row)
	}
	if p.Column != "" {
		if place != "" {
			place += ", "
		}
		place += p.Column
	}
	if p.Value != "" {
		place += fmt.Sprintf(" %q", p.Value)
	}
	if place == "" {
		return p.English
	}
	return place + ": " + p.English
}

// MaxProblems bounds the memory taken by a file in which everything is wrong.
const MaxProblems = 200_000

// Problems counts every problem of a file, and keeps the first MaxProblems.
type Problems struct {
	Count int
	list  []Problem
}

// Add records a problem.
func (ps *Problems) Add(p Problem) {
	if ps.Count++; len(ps.list) < MaxProblems {
		ps.list = append(ps.list, p)
	}
}

// List returns the problems in the order of their rows.
func (ps *Problems) List() []Problem {
	slices.SortStableFunc(ps.list, func(a, b Problem) int { return a.Row - b.Row })
	return ps.list
}

func refuse(english, chinese string, args ...any) error {
	return refuseRow(0, english, chinese, args...)
}

func refuseRow(row int, english, chinese string, args ...any) error {
	return Problem{Row: row, Words: Say(english, chinese, args...)}
}

func tooLarge(english, chinese string, limit int64) error {
	return refuse(english+" is larger than the limit of %d MiB", chinese+"超过 %d MiB 的上限", limit>>20)
}

func damaged(cause any) error {
	return refuse("the file is damaged or cut short (%v); open it in a spreadsheet and save it again",
		"文件已损坏或不完整（%v），请用表格软件打开后重新保存", cause)
}
