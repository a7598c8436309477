package roster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sheet"
)

// roundLayout has the name only to catch a mistyped exam number.
var roundLayout = layout[:name+1]

// ImportRound opens a later round (征集志愿) to the candidates that a file lists.
// With Replace it closes the round to everyone else.
func ImportRound(ctx context.Context, j job.Job, from intake.Source, batch string, o intake.Options) (*intake.Report, error) {
	im := &importer{Job: j, report: intake.NewReport(o), codec: j.Site.Codec, replace: o.Replace}
	release, err := j.Alone(ctx)
	if err != nil {
		return im.report, err
	}
	defer release()
	b, err := j.Batch(ctx, batch)
	switch {
	case err != nil:
		return im.report, err
	case !b.LaterRound:
		return im.report, fmt.Errorf("the batch %s is open to everyone; give it later_round: true first", b.Code)
	case b.Sealed:
		return im.report, fmt.Errorf("the batch %s is sealed; reopen it before changing its list", b.Code)
	}
	if err = im.read(ctx, from, roundLayout); err == nil {
		err = im.checkRound(ctx, b)
	}
	if err := im.report.Check(im.table, err); err != nil {
		return im.report, err
	}
	return im.report, im.report.Apply(ctx, j, "import round", b.Code, from, func() error {
		return im.edit(ctx, func(r *record, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
			p, err := im.codec.Profile(newest)
			if err != nil || b.OpenTo(p) != r.absent() {
				return nil, "", err
			}
			if p.Rounds = slices.DeleteFunc(p.Rounds, func(code string) bool { return code == b.Code }); !r.absent() {
				p.Rounds = append(p.Rounds, b.Code)
			}
			return p, ledger.Correct, nil
		})
	})
}

func (im *importer) checkRound(ctx context.Context, b *catalog.Batch) error {
	if err := im.identify(ctx); err != nil {
		return err
	}
	return job.Chunks(ctx, im.Job, "Checking", im.records, chunkSize, same, func(chunk []record) error {
		views, err := im.Read(ctx, candidatesOf(chunk), ledger.Profile, b.Form)
		if err != nil {
			return err
		}
		for i := range chunk {
			r, v := &chunk[i], chunk[i].values.unpack()
			p, err := im.codec.Profile(views[i].Versions[0].Entry)
			switch {
			case err != nil && !errors.Is(err, ledger.ErrNotFound):
				return err
			case r.absent() && p != nil && b.OpenTo(p):
				r.pending = true
				im.report.Count(intake.Remove, v[examNumber])
				if views[i].Versions[1].Entry != nil {
					im.report.InvalidForms++
				}
			case r.absent():
			case p == nil:
				im.fault(r, examNumber, sheet.Say("is not a known candidate", "没有这名考生"))
			case v[name] != "" && v[name] != p.Name:
				im.fault(r, name, sheet.Say("is not the name of the candidate %s", "与考生 %s 的姓名不符", p.ExamNumber))
			case b.OpenTo(p):
				im.report.Count(intake.Alter, v[examNumber])
			default:
				r.pending = true
				im.report.Count(intake.Add, v[examNumber])
			}
		}
		return nil
	})
}
