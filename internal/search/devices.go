package search

import (
	"context"

	"zhiyuan/internal/records"
)

// crowd is how many of a school's accounts on one device are worth a look.
const crowd = 5

// FlagDevices finds the devices from which many of one school's candidates last saved. It
// does nothing if no listing has changed since the change seen, and returns the latest.
func FlagDevices(ctx context.Context, db *records.DB, seen int64) (int64, error) {
	p, err := readPosition(ctx, db)
	if err != nil || p.ChangedAt == seen {
		return seen, err
	}
	schools, err := db.Tallies(ctx, []string{listedWord}, ClassDepth-1, "")
	if err != nil {
		return seen, err
	}
	var all []records.CrowdedDevice
	for _, school := range schools {
		found, err := db.CountDevices(ctx, school.Place, crowd)
		if err != nil {
			return seen, err
		}
		all = append(all, found...)
	}
	if err := db.PutCrowdedDevices(ctx, all); err != nil {
		return seen, err
	}
	return p.ChangedAt, nil
}
