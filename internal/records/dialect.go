package records

import (
	"context"
	"database/sql"
	"strings"
)

// dialect is all that differs between the databases.
type dialect struct {
	// name is goose's name for it.
	name string
	// schema expands the macros of the migrations.
	schema *strings.Replacer
	// rowsPerInsert is 1 where statements are local calls, and large where each is a round trip.
	rowsPerInsert int
	// replaceBody, keepNewest and replaceCandidate end the inserts that may meet a row.
	replaceBody, keepNewest, replaceCandidate string
	// lock holds off other processes' migrations until its result is called.
	lock func(context.Context, *sql.DB) (unlock func(), err error)
}
