package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	driver "github.com/go-sql-driver/mysql"

	"zhiyuan/internal/ledger"
)

const errNeedsPrivilege = 1227

// Replication reports whether a MySQL fetches another's log, and whether it applies it.
func (db *DB) Replication(ctx context.Context) (fetching, applying bool, err error) {
	var channels []map[string]any
	err = db.read(ctx).Raw("SHOW REPLICA STATUS").Scan(&channels).Error
	running := func(thread string) bool {
		return slices.ContainsFunc(channels, func(status map[string]any) bool {
			return fmt.Sprintf("%s", status["Replica_"+thread]) == "Yes" || fmt.Sprintf("%s", status["Slave_"+thread]) == "Yes"
		})
	}
	return running("IO_Running"), running("SQL_Running"), err
}

// CheckPromoted refuses a MySQL that still applies another's log: two writers would
// then share its tables. An account that may not ask is taken at its word.
func (db *DB) CheckPromoted(ctx context.Context) error {
	_, applying, err := db.Replication(ctx)
	if e, ok := errors.AsType[*driver.MySQLError](err); ok && e.Number == errNeedsPrivilege {
		return nil
	}
	if applying {
		return errors.New("this MySQL is still a replica; make sure that the old primary is off, then STOP REPLICA and RESET REPLICA ALL")
	}
	return err
}

// PlansInUse returns, for each batch, the highest plan version that one of the last n stored entries was checked against.
func (db *DB) PlansInUse(ctx context.Context, n int) (map[string]uint32, error) {
	rows, err := db.reader.sql.QueryContext(ctx, "SELECT body FROM entries ORDER BY id DESC LIMIT ?", n)
	if err != nil {
		return nil, err
	}
	var body sql.RawBytes
	versions := map[string]uint32{}
	return versions, eachRow(rows, func() error {
		// Damage is the reconciler's to report.
		if e, damage := ledger.Decode(body, db.keys); damage == nil {
			if batch, isForm := e.Document.Batch(); isForm {
				versions[batch] = max(versions[batch], e.PlanVersion)
			}
		}
		return nil
	}, &body)
}
