package records

import "context"

// CountOpenFindings returns how many findings are unresolved.
func (db *DB) CountOpenFindings(ctx context.Context) (n int64, err error) {
	err = db.read(ctx).Model(&Finding{}).Where("NOT resolved").Count(&n).Error
	return n, err
}
