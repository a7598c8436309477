package batches

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"go.yaml.in/yaml/v4"

	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sheet"
)

type namedDistrict struct {
	name string
	node *yaml.Node
}

// extensionsOver reads a list that speaks only for the districts that it names,
// so that extending one does not close another. An empty list takes all away.
func (r *reader) extensionsOver(stored []filing.Extension) func(*yaml.Node) ([]filing.Extension, error) {
	return func(n *yaml.Node) ([]filing.Extension, error) {
		if n.Kind != yaml.SequenceNode {
			return nil, errors.New("must be a list, such as [{district: 越秀区, until: 2027-07-04 18:00}]")
		}
		if len(n.Content) == 0 {
			return nil, nil
		}
		var given, added []filing.Extension
		for _, item := range n.Content {
			var e filing.Extension
			r.fields(item, map[string]func(*yaml.Node) error{"district": into(&e.District, text), "until": into(&e.Until, instant)})
			if given = append(given, e); holds(stored, e) {
				continue
			}
			if added = append(added, e); e.District != "" {
				r.districts = append(r.districts, namedDistrict{e.District, item})
			}
		}
		kept := slices.DeleteFunc(slices.Clone(stored), func(old filing.Extension) bool {
			return !holds(given, old) && slices.ContainsFunc(given, func(e filing.Extension) bool { return e.District == old.District })
		})
		return append(kept, added...), nil
	}
}

func holds(all []filing.Extension, e filing.Extension) bool {
	return slices.ContainsFunc(all, func(other filing.Extension) bool { return other.District == e.District && other.Until.Equal(e.Until) })
}

// checkDistricts refuses an extension that would reach nobody, unless there is no roster yet.
func (r *reader) checkDistricts(ctx context.Context, j job.Job) error {
	// The counts answer at once, but may be older than the roster, which has the last word.
	roster := sync.OnceValues(func() ([]string, error) { return districtsOfRoster(ctx, j) })
	for _, d := range r.districts {
		counted, err := search.Population(ctx, j.Site.DB, search.Place{d.name})
		if err != nil {
			return err
		}
		if counted > 0 {
			continue
		}
		known, err := roster()
		if err != nil {
			return err
		}
		if len(known) > 0 && !slices.Contains(known, d.name) {
			r.fault(d.node, "district", sheet.Say("no candidate is in the district %q; spell it as the roster does", "没有考生属于区县 %q，请与考生名册的写法一致", d.name))
		}
	}
	return nil
}

// districtsOfRoster reads SQL alone, as a deadline is most often extended while a shard is away.
func districtsOfRoster(ctx context.Context, j job.Job) (districts []string, err error) {
	everyone, err := j.Everyone(ctx)
	if err != nil {
		return nil, err
	}
	const chunk = 1000
	err = job.Chunks(ctx, j, "Looking for the district", everyone, chunk, func(ctx context.Context, cs []ledger.Candidate) ([]ledger.View, error) {
		views, errs := j.Site.DB.Documents(ctx, cs, ledger.Profile)
		return views, cmp.Or(errs...)
	}, func(views []ledger.View) error {
		for _, view := range views {
			p, err := j.Site.Codec.Profile(view.Versions[0].Entry)
			if errors.Is(err, ledger.ErrNotFound) {
				continue
			} else if err != nil {
				return err
			}
			if !slices.Contains(districts, p.District) {
				districts = append(districts, p.District)
			}
		}
		return nil
	})
	return districts, err
}
