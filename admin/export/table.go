package export

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/result"
	"zhiyuan/internal/sheet"
)

// A table has a row for each choice, as admission systems take them, so its
// width does not grow with the length of a form.
func columns(b *filing.Batch) []sheet.Column {
	all := []sheet.Column{
		{Name: "考生号", Short: "KSH", Width: 14}, {Name: "姓名", Short: "XM", Width: 16}, {Name: "批次", Short: "PCDM", Width: len(b.Code)},
		{Name: "志愿号", Short: "ZYH", Width: 3, Number: true}, {Name: "院校代码", Short: "YXDH", Width: 5},
	}
	if b.Shape == filing.Groups {
		all = append(all, sheet.Column{Name: "专业组代码", Short: "ZYZDH", Width: 3})
	}
	if b.Shape == filing.Majors {
		all = append(all, sheet.Column{Name: "专业代码", Short: "ZYDH", Width: 3})
	} else {
		for n := 1; n <= b.MajorsPerChoice; n++ {
			all = append(all, sheet.Column{Name: fmt.Sprint("专业代码", n), Short: fmt.Sprint("ZYDH", n), Width: 3})
		}
		all = append(all, sheet.Column{Name: "服从调剂", Short: "ZYTJ", Width: 2})
	}
	return append(all,
		sheet.Column{Name: "结果", Short: "JG", Width: 6}, sheet.Column{Name: "版本", Short: "BBH", Width: 4, Number: true},
		sheet.Column{Name: "保存时间", Short: "BCSJ", Width: 19}, sheet.Column{Name: "状态", Short: "ZT", Width: 6})
}

// rows calls write for each choice, or once for a candidate who has none.
func (e *exporter) rows(l *result.Line, write func(...string) error) error {
	b, status, savedAt := e.scope.Batch, "临时", ""
	if e.manifest != nil {
		status = "封存" + strconv.Itoa(e.manifest.Seal)
	}
	if l.Revision > 0 {
		savedAt = l.SavedAt.In(filing.China).Format(time.DateTime)
	}
	tail := []string{l.Outcome.Chinese(), strconv.Itoa(int(l.Revision)), savedAt, status}
	row := make([]string, 0, 11+b.MajorsPerChoice)
	for i := range max(1, len(l.Choices)) {
		var c filing.Choice
		position := ""
		if len(l.Choices) > 0 {
			c, position = l.Choices[i], strconv.Itoa(i+1)
		}
		row = append(row[:0], l.ExamNumber, l.Name, b.Code, position, c.College)
		if b.Shape == filing.Groups {
			row = append(row, c.Group)
		}
		for n := range b.MajorsPerChoice {
			// The last column takes any majors beyond a limit that was lowered after the save.
			from, to := min(n, len(c.Majors)), min(n+1, len(c.Majors))
			if n == b.MajorsPerChoice-1 {
				to = len(c.Majors)
			}
			row = append(row, strings.Join(c.Majors[from:to], " "))
		}
		if b.Shape != filing.Majors {
			row = append(row, yesNo(c.Adjust))
		}
		if err := write(append(row, tail...)...); err != nil {
			return err
		}
	}
	return nil
}

func yesNo(answer *bool) string {
	switch {
	case answer == nil:
		return ""
	case *answer:
		return "是"
	}
	return "否"
}

func (e *exporter) writeTable(ctx context.Context, path string, dbf bool) error {
	cols := columns(e.scope.Batch.Batch)
	if dbf {
		if err := e.measure(ctx, cols); err != nil {
			return err
		}
	}
	w, err := sheet.Create(path, cols)
	if err != nil {
		return err
	}
	defer w.Discard()
	var rare [][]string
	err = each(ctx, e, "Exporting", func(lines []result.Line) ([]result.Line, error) { return lines, nil }, func(lines []result.Line) error {
		for i := range lines {
			l := &lines[i]
			if dbf && !sheet.InGBK(l.Name) {
				rare = append(rare, []string{l.ExamNumber, l.Name})
			}
			if err := w.Keep(max(1, len(l.Choices))); err != nil {
				return err
			}
			if err := e.rows(l, w.Write); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && len(rare) > 0 {
		e.report.RareNames, e.report.RareNamesFile = len(rare), strings.TrimSuffix(path, filepath.Ext(path))+"-rare-names.csv"
		err = sheet.WriteAll(e.report.RareNamesFile, cols[:2], rare)
	}
	if err == nil {
		e.report.Files, err = w.Commit()
	}
	return err
}

// measure widens the columns to their longest values, which dBASE must know beforehand.
func (e *exporter) measure(ctx context.Context, cols []sheet.Column) error {
	return each(ctx, e, "Measuring the columns", func(lines []result.Line) ([]int, error) {
		widths, last := make([]int, len(cols)), make([]string, len(cols))
		for i := range lines {
			_ = e.rows(&lines[i], func(cells ...string) error {
				for n, cell := range cells {
					if cell != last[n] {
						widths[n], last[n] = max(widths[n], sheet.DBFWidth(cell)), cell
					}
				}
				return nil
			})
		}
		return widths, nil
	}, func(widths []int) error {
		for n, width := range widths {
			cols[n].Width = max(cols[n].Width, width)
		}
		return nil
	})
}
