package reference

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/records"
)

const connections = 64

var schema = []string{
	"DROP TABLE IF EXISTS accounts, history",
	`CREATE TABLE accounts (id BIGINT PRIMARY KEY, token VARBINARY(80) NOT NULL UNIQUE,
		profile BLOB NOT NULL, revision INT NOT NULL, form BLOB NOT NULL)`,
	`CREATE TABLE history (id BIGINT AUTO_INCREMENT PRIMARY KEY, candidate BIGINT NOT NULL,
		revision INT NOT NULL, form BLOB NOT NULL, UNIQUE (candidate, revision))`,
}

// Store is one reference's data, on the servers of a sharded site.
type Store struct {
	db      *sql.DB
	cluster config.Cluster
	redis   []*redis.Client
}

// Open connects to the data of the reference with this name.
func Open(ctx context.Context, site config.Config, name string) (*Store, error) {
	dsn, err := mysql.ParseDSN(site.MySQL)
	if err != nil {
		return nil, err
	}
	dsn.DBName, dsn.InterpolateParams = dsn.DBName+"_"+name, true
	if err := records.CreateMySQL(ctx, dsn.FormatDSN()); err != nil {
		return nil, err
	}
	s := &Store{cluster: site.Cluster}
	s.cluster.Namespace += "_" + name
	if s.db, err = sql.Open("mysql", dsn.FormatDSN()); err != nil {
		return nil, err
	}
	s.db.SetMaxOpenConns(connections)
	s.db.SetMaxIdleConns(connections)
	for _, shard := range s.cluster.Shards {
		s.redis = append(s.redis, redis.NewClient(&redis.Options{
			Addr: shard.Redis, Username: s.cluster.RedisUser, Password: s.cluster.RedisPassword, PoolSize: connections,
		}))
	}
	return s, nil
}

func (s *Store) shardOf(token string) int {
	return int(crc32.ChecksumIEEE([]byte(token))) % len(s.redis)
}

func (s *Store) redisOf(token string) *redis.Client { return s.redis[s.shardOf(token)] }

func (s *Store) key(kind string, name any) string {
	return fmt.Sprint(s.cluster.Namespace, ":", kind, ":", name)
}

// Account is a signed-in candidate with a first form.
type Account struct {
	ID      int64
	Token   string
	Profile filing.Profile
	Choices []filing.Choice
}

// Load replaces all accounts, in MySQL and, if cached, in Redis.
func (s *Store) Load(ctx context.Context, accounts []Account, cached bool) error {
	for _, statement := range schema {
		if _, err := s.db.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	for chunk := range slices.Chunk(accounts, 500) {
		var (
			values []any
			cache  = map[*redis.Client]redis.Pipeliner{}
		)
		for _, client := range s.redis {
			cache[client] = client.Pipeline()
		}
		for _, a := range chunk {
			profile, err1 := json.Marshal(a.Profile)
			form, err2 := pack(filing.Form{Revision: 1, State: filing.Saved, Choices: a.Choices})
			if err := errors.Join(err1, err2); err != nil {
				return err
			}
			if values = append(values, a.ID, a.Token, profile, form); cached {
				cache[s.redisOf(a.Token)].Set(ctx, s.key("session", a.Token), a.ID, 0)
				cache[s.redisOf(a.Token)].HSet(ctx, s.key("account", a.ID), "profile", profile, "revision", 1, "form", form)
			}
		}
		const row = "(?, ?, ?, 1, ?)"
		_, err := s.db.ExecContext(ctx, "INSERT INTO accounts VALUES "+row+strings.Repeat(","+row, len(chunk)-1), values...)
		for _, pipeline := range cache {
			_, failed := pipeline.Exec(ctx)
			err = errors.Join(err, failed)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Revisions returns the newest revision in MySQL of each account's form.
func (s *Store) Revisions(ctx context.Context) (map[int64]uint32, error) {
	rows, err := s.db.QueryContext(ctx, "SELECT id, revision FROM accounts")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	revisions := map[int64]uint32{}
	for rows.Next() {
		var (
			id       int64
			revision uint32
		)
		if err := rows.Scan(&id, &revision); err != nil {
			return nil, err
		}
		revisions[id] = revision
	}
	return revisions, rows.Err()
}

// Saved counts the saves in MySQL.
func (s *Store) Saved(ctx context.Context) (n int64, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM history").Scan(&n)
	return n, err
}

func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

func putForm(ctx context.Context, tx *sql.Tx, id int64, revision uint32, form []byte) error {
	if _, err := tx.ExecContext(ctx, "INSERT INTO history (candidate, revision, form) VALUES (?, ?, ?)", id, revision, form); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "UPDATE accounts SET revision = ?, form = ? WHERE id = ? AND revision < ?", revision, form, id, revision)
	return err
}
