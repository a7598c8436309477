package records

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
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
	if err := db.refuseNewerSchema(ctx, provider); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating the schema: %w", err)
	}
	return nil
}

// refuseNewerSchema looks at every applied version, since a later release may also fill a gap in the numbers.
func (db *DB) refuseNewerSchema(ctx context.Context, provider *goose.Provider) error {
	var applied []int64
	_, _, err := provider.GetVersions(ctx) // it makes the table
	if err == nil {
		err = db.writer.orm.WithContext(ctx).Table("schema_versions").Where("version_id > 0").Pluck("version_id", &applied).Error
	}
	if err != nil {
		return fmt.Errorf("reading the schema version: %w", err)
	}
	for _, version := range applied {
		if !slices.ContainsFunc(provider.ListSources(), func(s *goose.Source) bool { return s.Version == version }) {
			return fmt.Errorf("the database has schema version %d, which this release does not know: run a newer release", version)
		}
	}
	return nil
}
