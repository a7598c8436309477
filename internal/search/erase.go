package search

import (
	"context"
	"errors"
	"fmt"
	"math"

	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Erase follows a purge: it empties the listings, the console's job reports and the index.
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
	if err := index.Rebuild(ctx, func(int) {}); err != nil {
		return fmt.Errorf("names remain in Elasticsearch, so purge again once it answers: %w", err)
	}
	return nil
}
