package plans

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"zhiyuan/admin/intake"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

// fieldSet has a bit for each of a list of fields.
type fieldSet uint32

// An attribute is a part of a row that a file may hold or leave alone. Its
// take copies it, and reports whether that made a difference.
type attribute struct {
	field string
	take  func(to, from *filing.Row) bool
}

func set[T comparable](to *T, from T) bool {
	changed := *to != from
	*to = from
	return changed
}

var attributes = []attribute{
	{collegeName, func(to, from *filing.Row) bool {
		return from.CollegeName != "" && set(&to.CollegeName, from.CollegeName)
	}},
	{majorName, func(to, from *filing.Row) bool { return from.MajorName != "" && set(&to.MajorName, from.MajorName) }},
	{groupName, func(to, from *filing.Row) bool { return set(&to.GroupName, from.GroupName) }},
	{seats, func(to, from *filing.Row) bool { return set(&to.Seats, from.Seats) }},
	{requirement, func(to, from *filing.Row) bool {
		changed := !slices.Equal(to.Requirement, from.Requirement)
		to.Requirement = from.Requirement
		return changed
	}},
	{qualification, func(to, from *filing.Row) bool { return set(&to.Qualification, from.Qualification) }},
	{years, func(to, from *filing.Row) bool { return set(&to.Years, from.Years) }},
	{fee, func(to, from *filing.Row) bool { to.FeeYuan = from.FeeYuan; return set(&to.Fee, from.Fee) }},
	{remarks, func(to, from *filing.Row) bool { return set(&to.Remarks, from.Remarks) }},
	{place, func(to, from *filing.Row) bool { return set(&to.Place, from.Place) }},
	{level, func(to, from *filing.Row) bool { return set(&to.Level, from.Level) }},
}

// update changes what the line holds. A line without the major's name is a
// correction, whose blanks say nothing; in a whole row, blank means none.
func (l *line) update(table *sheet.Table, row *filing.Row) (fields []string) {
	for i, a := range attributes {
		silent := !table.Has(a.field) || l.MajorName == "" && l.blank&(1<<i) != 0
		if !silent && a.take(row, &l.Row) {
			fields = append(fields, a.field)
		}
	}
	past := slices.Concat(l.Past, row.Past)
	slices.SortStableFunc(past, func(a, b filing.PastYear) int { return b.Year - a.Year })
	past = slices.CompactFunc(past, func(a, b filing.PastYear) bool { return a.Year == b.Year })
	if !slices.Equal(past, row.Past) {
		row.Past, fields = past, append(fields, "往年分数")
	}
	return fields
}

func label(k filing.RowKey) string {
	return strings.Join(strings.Fields(fmt.Sprint(k.College, " ", k.Group, " ", k.Major, " ", k.Track)), " ")
}

// merge returns the plan's rows once the file's lines are in, and counts the changes.
func merge(table *sheet.Table, lines []line, stored *filing.Plan, replace bool, report *intake.Report) []filing.Row {
	rows := slices.Clone(stored.Rows)
	index, tracks := make(map[filing.RowKey]int, len(rows)), map[filing.RowKey][]filing.Track{}
	for i := range rows {
		key := rows[i].Key()
		index[key] = i
		key.Track = filing.AnyTrack
		tracks[key] = append(tracks[key], rows[i].Track)
	}
	seen := make(map[filing.RowKey]int, len(lines))
	for i := range lines {
		l := &lines[i]
		if l.College == "" || l.Major == "" && l.faulty || l.Group == "" && stored.Batch.Shape == filing.Groups {
			continue
		}
		if known := tracks[l.Key()]; !replace && len(known) > 0 && !slices.Contains(known, filing.AnyTrack) {
			if l.Track = known[0]; len(known) > 1 {
				table.Fault(l.number, track, "", sheet.Say("the plan has these codes in several tracks; say which is meant", "计划中这些代码分属多个科类，请写明科类"))
			}
		}
		key := l.Key()
		if first, repeated := seen[key]; repeated {
			table.Fault(l.number, major, label(key), sheet.Say("repeats the codes of row %d; keep one of the two", "与第 %d 行的代码重复，请只保留一行", first))
			continue
		}
		seen[key] = l.number
		if at, known := index[key]; known {
			report.Count(intake.Alter, label(key), l.update(table, &rows[at])...)
			continue
		}
		if key.Track = filing.AnyTrack; !replace && slices.Contains(tracks[key], filing.AnyTrack) {
			table.Fault(l.number, track, string(l.Track), sheet.Say(
				"the plan has these codes without a track; import the whole plan with --replace", "计划中这些代码不分科类，请用 --replace 导入完整的计划"))
		}
		requireNames(table, l)
		rows = append(rows, l.Row)
		report.Count(intake.Add, label(l.Key()))
	}
	return slices.DeleteFunc(rows, func(r filing.Row) bool {
		_, held := seen[r.Key()]
		if replace && !held {
			report.Count(intake.Remove, label(r.Key()))
		}
		return replace && !held
	})
}

func requireNames(table *sheet.Table, l *line) {
	words := sheet.Say("is needed, as the plan does not yet have this row", "计划中还没有这一行，此项必须填写")
	if l.CollegeName == "" && !l.faulty {
		table.Fault(l.number, collegeName, "", words)
	}
	if l.MajorName == "" && l.Major != "" && !l.faulty {
		table.Fault(l.number, majorName, "", words)
	}
}

// checkBatches refuses a file that mixes batches, or is plainly another batch's,
// unless the operator has picked its rows by batch.
func checkBatches(table *sheet.Table, lines []line, where []sheet.Filter, b *filing.Batch, all *catalog.Snapshot) {
	if slices.ContainsFunc(where, func(f sheet.Filter) bool { return f.Column == batchName || f.Column == table.Header(batchName) }) {
		return
	}
	found := map[string]bool{}
	for _, l := range lines {
		if l.batch != "" {
			found[l.batch] = true
		}
	}
	names := slices.Sorted(maps.Keys(found))
	is := func(b *filing.Batch) bool { return found[b.Name] || found[b.Code] }
	switch {
	case len(names) > 1:
		table.Fault(table.Reading.HeaderRow, batchName, "", sheet.Say(
			"the file holds several batches, %[1]q; pick one with --where %[2]s=NAME", "文件中有多个批次 %[1]q，请用 --where %[2]s=名称 选出一个",
			names[:min(len(names), 20)], table.Header(batchName)))
	case !is(b) && slices.ContainsFunc(all.Batches, func(other *catalog.Batch) bool { return is(other.Batch) }) && !b.LaterRound && !b.Practice:
		table.Fault(table.Reading.HeaderRow, batchName, "", sheet.Say(
			"the rows are of %[1]s, which is another batch than %[2]s; if that is meant, give --where %[3]s=%[1]s",
			"这些行属于%[1]s，而不是%[2]s；若确要导入，请加 --where %[3]s=%[1]s", names[0], b.Name, table.Header(batchName)))
	}
}
