package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	driver "github.com/go-sql-driver/mysql"

	"zhiyuan/internal/ledger"
)

const errNeedsPrivilege = 1227

// CheckPromoted refuses a MySQL that still applies another's log: two writers would
// then share its tables. An account that may not ask is taken at its word.
func (db *DB) CheckPromoted(ctx context.Context) error {
	var channels []map[string]any
	err := db.read(ctx).Raw("SHOW REPLICA STATUS").Scan(&channels).Error
	if e, ok := errors.AsType[*driver.MySQLError](err); ok && e.Number == errNeedsPrivilege {
		return nil
	}
	for _, status := range channels {
		for _, column := range []string{"Replica_SQL_Running", "Slave_SQL_Running"} {
			if fmt.Sprintf("%s", status[column]) == "Yes" {
				return errors.New("this MySQL is still a replica; make sure that the old primary is off, then STOP REPLICA and RESET REPLICA ALL")
			}
		}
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
