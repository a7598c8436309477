// Package batches imports the batches and their windows from a YAML file.
package batches

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"zhiyuan/admin/intake"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

const maxBytes = 1 << 20

// entry is one batch of the file, as yet only as YAML.
type entry struct {
	code string
	node *yaml.Node
}

type reader struct {
	problems sheet.Problems
	// districts are those that the file gives new extensions.
	districts []namedDistrict
}

func (r *reader) fault(n *yaml.Node, key string, words sheet.Words) {
	r.problems.Add(sheet.Problem{Row: n.Line, Column: key, Words: words})
}

func (r *reader) entries(from intake.Source) ([]entry, error) {
	if from.Size > maxBytes {
		return nil, sheet.Problem{Words: sheet.Say("a batches file is 1 MiB at most", "批次文件不能超过 1 MiB")}
	}
	raw, err := io.ReadAll(io.NewSectionReader(from.File, 0, from.Size))
	if err != nil {
		return nil, err
	}
	if raw, err = sheet.Decode(raw); err != nil {
		return nil, err
	}
	var root yaml.Node
	documents := yaml.NewDecoder(strings.NewReader(strings.ReplaceAll(string(raw), "\u00a0", " ")))
	switch err := documents.Decode(&root); {
	case errors.Is(err, io.EOF):
		return nil, sheet.Problem{Words: sheet.Say("the file is empty", "文件是空的")}
	case err != nil:
		return nil, syntaxProblem(err)
	case !errors.Is(documents.Decode(new(yaml.Node)), io.EOF):
		return nil, sheet.Problem{Words: sheet.Say("the file goes on after a --- line; put all batches in one list", "--- 之后还有内容，请把所有批次写在一个列表中")}
	}
	var entries []entry
	r.fields(root.Content[0], map[string]func(*yaml.Node) error{"batches": func(list *yaml.Node) error {
		if list.Kind != yaml.SequenceNode || len(list.Content) == 0 {
			return errors.New("must be a list of batches, each beginning with -")
		}
		for _, node := range list.Content {
			var head struct{ Code string }
			_ = node.Decode(&head) // reported when the batch is read
			entries = append(entries, entry{strings.TrimSpace(head.Code), node})
		}
		return nil
	}})
	return entries, nil
}

func syntaxProblem(err error) sheet.Problem {
	p := sheet.Problem{Words: sheet.Say(
		"this is not valid YAML (%s); indent with spaces, not tabs, put a space after each colon, and leave out any ``` lines",
		"不是有效的 YAML（%s）；请用空格缩进，冒号用半角并在其后加空格", strings.TrimPrefix(err.Error(), "yaml: "))}
	_, _ = fmt.Sscanf(err.Error(), "yaml: line %d", &p.Row) // not every error has a line
	return p
}

// fields hands each value of a mapping to the setter of its key.
func (r *reader) fields(n *yaml.Node, setters map[string]func(*yaml.Node) error) {
	var values map[string]yaml.Node
	if n.Kind != yaml.MappingNode {
		r.fault(n, "", sheet.Say("expected lines of the form key: value", "此处应为“键: 值”的形式"))
		return
	}
	if err := n.Decode(&values); err != nil {
		r.fault(n, "", syntaxProblem(err).Words)
		return
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value := values[key]
		if value.Alias != nil {
			value = *value.Alias
		}
		set := setters[strings.ToLower(strings.TrimSpace(key))]
		if set == nil {
			r.fault(&value, key, sheet.Say("is not a setting; the settings are %s", "不是可用的设置，可用的有 %s", strings.Join(slices.Sorted(maps.Keys(setters)), ", ")))
		} else if err := set(&value); err != nil {
			r.fault(&value, key, sheet.Words{English: err.Error(), Chinese: "取值有误：" + err.Error()})
		}
	}
}

// batch applies an entry's settings over b, so that a file changes only what it holds.
func (r *reader) batch(e entry, b filing.Batch) *filing.Batch {
	before, majorsGiven := r.problems.Count, b.Code != ""
	r.fields(e.node, map[string]func(*yaml.Node) error{
		"code": into(&b.Code, text), "name": into(&b.Name, text), "notice": into(&b.Notice, text),
		"shape": into(&b.Shape, keyword[filing.Shape]), "counts": into(&b.Counts, keyword[filing.Policy]),
		"choices": into(&b.Choices, whole), "high_fee": into(&b.HighFee, whole),
		"opens": into(&b.Opens, instant), "closes": into(&b.Closes, instant),
		"adjust_required": into(&b.AdjustRequired, yesNo), "later_round": into(&b.LaterRound, yesNo),
		"practice": into(&b.Practice, yesNo), "show_ranks": into(&b.ShowRanks, yesNo),
		"confirm_extra": into(&b.ConfirmExtra, duration), "unconfirms": into(&b.Unconfirms, limit),
		"lines": into(&b.Lines, lines), "extensions": into(&b.Extensions, r.extensionsOver(b.Extensions)),
		"majors_per_choice": func(n *yaml.Node) error {
			majorsGiven = true
			return into(&b.MajorsPerChoice, whole)(n)
		},
	})
	if b.Counts == "" {
		b.Counts = filing.LastSaveCounts
	}
	switch {
	case r.problems.Count > before:
		return &b
	case !majorsGiven && b.Shape == filing.Majors:
		b.MajorsPerChoice = 1
	case !majorsGiven && (b.Shape == filing.Groups || b.Shape == filing.Colleges):
		r.fault(e.node, "majors_per_choice", sheet.Say("is missing; give 0 if a choice names no majors", "未填写；若志愿不填专业，请写 0"))
	}
	if err := b.Validate(); err != nil {
		for cause := range strings.SplitSeq(err.Error(), "\n") {
			r.fault(e.node, b.Code, sheet.Words{English: cause, Chinese: "批次设置有误：" + cause})
		}
	}
	return &b
}
