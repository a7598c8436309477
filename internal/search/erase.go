package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/elastic/go-elasticsearch/v9/esapi"

	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Erase follows a purge: it empties the listings, the console's job reports, and deletes the index.
func Erase(ctx context.Context, s *site.Site) error {
	p, err := readPosition(ctx, s.DB)
	if err != nil {
		return err
	}
	if err := p.startAfresh(ctx, s.DB); err != nil && !errors.Is(err, records.ErrOvertaken) {
		return err
	}
	if err := s.DB.ForgetJobs(ctx, math.MaxInt64); err != nil {
		return err
	}
	index, err := OpenIndex(s)
	if index == nil {
		return err
	}
	if err := index.delete(ctx); err != nil {
		return fmt.Errorf("names remain in Elasticsearch, so purge again once it answers: %w", err)
	}
	return nil
}

// Names lists the site's indexes: the one in use, and any that is being built or was left half built.
func (x *Index) Names(ctx context.Context) ([]string, error) {
	var all map[string]any
	err := x.do(ctx, esapi.IndicesGetAliasRequest{Index: []string{x.alias + ".*"}}, &all)
	return slices.Collect(maps.Keys(all)), err
}

func (x *Index) delete(ctx context.Context) error {
	names, err := x.Names(ctx)
	if len(names) == 0 {
		return err
	}
	return x.do(ctx, esapi.IndicesDeleteRequest{Index: names, IgnoreUnavailable: new(true)}, nil)
}
