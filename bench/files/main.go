// Files prepares invented data for timing the imports, the seal and the exports,
// and keeps saving forms while they run. The script run beside it shows how.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/sheet"
	"zhiyuan/internal/site"
)

const province = invent.Province(1)

var (
	count   = flag.Int("n", 1_000_000, "candidates")
	address = flag.String("url", "http://127.0.0.1:8080", "the node that gets the saves")
	rate    = flag.Int("rate", 200, "saves a second")
	limit   = flag.Duration("for", 5*time.Minute, "the longest that saves go on")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := errors.New("usage: files [flags] write|fill|save, in a site's folder")
	switch flag.Arg(0) {
	case "write":
		err = writeFiles()
	case "fill":
		err = withSite(ctx, fill)
	case "save":
		err = withSite(ctx, save)
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func withSite(ctx context.Context, run func(context.Context, *site.Site) error) error {
	s, err := site.OpenFolder(ctx, ".")
	if err != nil {
		return err
	}
	return errors.Join(run(ctx, s), s.Close())
}

// writeFiles writes a batch, its plan, a roster, and the roster with every row changed.
func writeFiles() error {
	plan := province.Plan(invent.Batch(invent.GroupsBatch, time.Now()), 1000)
	return errors.Join(
		create("batches.yaml", func(w *bufio.Writer) error { return invent.WriteBatches(w, []filing.Batch{*plan.Batch}) }),
		create("plan.csv", func(w *bufio.Writer) error { return invent.WritePlan(w, plan) }),
		create("roster.csv", func(w *bufio.Writer) error { return province.WriteRoster(w, *count) }),
		writeChanged("changed.xlsx"),
	)
}

func create(name string, write func(*bufio.Writer) error) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	return errors.Join(write(out), out.Flush(), file.Close())
}

func writeChanged(name string) error {
	var columns []sheet.Column
	for _, header := range []string{"考生号", "姓名", "证件号码", "区县", "学校", "班级", "选考科目", "总分", "位次"} {
		columns = append(columns, sheet.Column{Name: header, Number: header == "总分" || header == "位次"})
	}
	w, err := sheet.Create(name, columns)
	if err != nil {
		return err
	}
	defer w.Discard()
	for i := range *count {
		c := province.Candidate(i)
		err := w.Write(c.ExamNumber, c.Name, c.IDNumber, c.District, c.School, c.Class, c.Subjects.String(), strconv.Itoa(int(*c.Score)+1), strconv.Itoa(c.Rank+1))
		if err != nil {
			return err
		}
	}
	_, err = w.Commit()
	return err
}
