package records

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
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
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("reading the schema version: %w", err)
	}
	if stored > known {
		return fmt.Errorf("the database has schema version %d, and this release knows only %d: run a newer release", stored, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating the schema: %w", err)
	}
	return nil
}
