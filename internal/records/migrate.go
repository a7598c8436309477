package records

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/pressly/goose/v3"
)

// One set of migrations serves every database; dialect.schema fills in what
// differs. MySQL cannot roll back DDL, so each statement must be safe to repeat.
//
//go:embed migrations/*.sql
var migrations embed.FS

func (db *DB) migrate(ctx context.Context) error {
	files, err := fs.ReadDir(migrations, "migrations")
	if err != nil {
		return err
	}
	expanded := fstest.MapFS{}
	for _, f := range files {
		text, err := migrations.ReadFile("migrations/" + f.Name())
		if err != nil {
			return err
		}
		expanded[f.Name()] = &fstest.MapFile{Data: []byte(db.dialect.schema.Replace(string(text)))}
	}
	provider, err := goose.NewProvider(goose.Dialect(db.dialect.name), db.writer.sql, expanded,
		goose.WithTableName("schema_versions"), goose.WithAllowOutofOrder(true))
	if err != nil {
		return err
	}

	unlock, err := db.dialect.lock(ctx, db.writer.sql)
	if err != nil {
		return err
	}
	defer unlock()
	if _, _, err := provider.GetVersions(ctx); err != nil { // it makes the table
		return fmt.Errorf("reading the schema version: %w", err)
	}
	if _, _, err := db.Schema(ctx); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating the schema: %w", err)
	}
	return nil
}

// ErrNewerSchema means that a later release has migrated the database.
var ErrNewerSchema = errors.New("run a newer release")

// Schema returns the highest version applied, and how many of this release's migrations are not.
// It looks at every applied version, since a later release may also fill a gap in the numbers.
func (db *DB) Schema(ctx context.Context) (version int64, pending int, err error) {
	var applied []int64
	if err := db.read(ctx).Table("schema_versions").Where("version_id > 0").Pluck("version_id", &applied).Error; err != nil {
		return 0, 0, fmt.Errorf("reading the schema version: %w", err)
	}
	files, err := fs.ReadDir(migrations, "migrations")
	for _, v := range applied {
		if !slices.ContainsFunc(files, func(f fs.DirEntry) bool { return strings.HasPrefix(f.Name(), fmt.Sprintf("%04d_", v)) }) {
			return v, 0, fmt.Errorf("the database has schema version %d, which this release does not know: %w", v, ErrNewerSchema)
		}
		version = max(version, v)
	}
	return version, len(files) - len(applied), err
}
