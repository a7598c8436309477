package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"zhiyuan/admin/batches"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/admin/plans"
	"zhiyuan/admin/roster"
	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/sheet"
)

// maxJobErrors keeps a report within the row that stores it. The sheet of errors has the rest.
const maxJobErrors = 200

type importing struct {
	Name    string `form:"name"`
	Batch   string `form:"batch"`
	Sheet   string `form:"sheet"`
	Where   string `form:"where"`
	Preview bool   `form:"preview"`
	Replace bool   `form:"replace"`

	from   intake.Source
	folder string
}

func (i importing) options() intake.Options {
	return intake.Options{DryRun: i.Preview, Replace: i.Replace}
}

var importers = map[string]func(context.Context, job.Job, importing) (*intake.Report, error){
	"batches": func(ctx context.Context, j job.Job, i importing) (*intake.Report, error) {
		return batches.Import(ctx, j, i.from, i.options())
	},
	"plan": func(ctx context.Context, j job.Job, i importing) (*intake.Report, error) {
		return plans.Import(ctx, j, i.from, i.Batch, plans.Options{Options: i.options()})
	},
	"candidates": func(ctx context.Context, j job.Job, i importing) (*intake.Report, error) {
		return roster.Import(ctx, j, i.from, roster.Options{Options: i.options(), Codes: filepath.Join(i.folder, "codes.xlsx"), OnlyIfIssued: true})
	},
	"staff": func(ctx context.Context, j job.Job, i importing) (*intake.Report, error) {
		return staff.Import(ctx, j, i.from, filepath.Join(i.folder, "invitations.xlsx"), i.options())
	},
	"round": func(ctx context.Context, j job.Job, i importing) (*intake.Report, error) {
		return roster.ImportRound(ctx, j, i.from, i.Batch, i.options())
	},
}

// startImport takes the file as the body. A preview is the same job, stopped before it changes anything.
func (s *Service) startImport(c *call) error {
	kind := c.Param("kind")
	run, known := importers[kind]
	var i importing
	switch {
	case !known:
		return api.ErrNotFound
	case c.ShouldBindQuery(&i) != nil:
		return api.Invalid("preview and replace are true or false")
	case (kind == "plan" || kind == "round") && s.site.Catalog.Snapshot().Batch(i.Batch) == nil:
		return errNoBatch
	}
	file, err := s.receive(c)
	if err != nil {
		return err
	}
	if i.from, err = intake.FromFile(file); err != nil {
		return errors.Join(err, file.Close())
	}
	i.from.Name, i.from.Sheet = fmt.Sprintf("%.100s", strings.ToValidUTF8(i.Name, "")), i.Sheet
	if column, value, ok := strings.Cut(i.Where, "="); ok {
		i.from.Where = []sheet.Filter{{Column: column, Value: value}}
	} else if i.Where != "" {
		return errors.Join(api.Invalid("where is COLUMN=VALUE"), file.Close())
	}
	verb := map[bool]string{true: "preview ", false: "import "}[i.Preview]
	err = s.start(c, verb+kind, strings.TrimSpace(i.Batch+" "+i.from.Name), func(ctx context.Context, j job.Job, folder string) (outcome, error) {
		defer file.Close()
		i.folder = folder
		report, err := run(ctx, j, i)
		if report.ErrorCount > 0 {
			err = errors.Join(err, report.WriteErrors(filepath.Join(folder, "errors.xlsx")))
			report.Errors = report.Errors[:min(len(report.Errors), maxJobErrors)]
		}
		return outcome{Report: report}, err
	})
	if err != nil {
		_ = file.Close()
	}
	return err
}

// receive keeps an upload in a file without a name: a roster's ID numbers must not outlast its job, even if the node is killed.
func (s *Service) receive(c *call) (*os.File, error) {
	if err := os.MkdirAll(s.jobsFolder(), 0o700); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(s.jobsFolder(), "upload")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	takeTime(c)
	if _, err = io.Copy(file, http.MaxBytesReader(c.Writer, c.Request.Body, sheet.Province.FileBytes)); err == nil {
		return file, nil
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = errUpload
	}
	return nil, errors.Join(err, file.Close())
}
