//go:build stack

package privacy_test

import (
	"bytes"
	"database/sql"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	_ "github.com/go-sql-driver/mysql"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
)

func fetch(t *testing.T, url string) []byte {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	answer, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	require.NoError(t, err)
	return body
}

// redisContents returns the name and value of each of the site's keys.
func redisContents(t *testing.T, cluster config.Cluster) []byte {
	t.Helper()
	var all bytes.Buffer
	for _, shard := range cluster.Shards {
		client := redis.NewClient(&redis.Options{Addr: shard.Redis})
		keys, err := client.Keys(t.Context(), cluster.Namespace+"*").Result()
		require.NoError(t, err)
		for _, key := range keys {
			values := []string{key}
			switch kind := client.Type(t.Context(), key).Val(); kind {
			case "hash":
				for field, value := range client.HGetAll(t.Context(), key).Val() {
					values = append(values, field, value)
				}
			case "set":
				values = append(values, client.SMembers(t.Context(), key).Val()...)
			default:
				require.Contains(t, []string{"string", "none"}, kind, key)
				values = append(values, client.Get(t.Context(), key).Val())
			}
			for _, value := range values {
				all.WriteString(value + "\n")
			}
		}
		require.NoError(t, client.Close())
	}
	return all.Bytes()
}

// mysqlDump returns every value of every table.
func mysqlDump(t *testing.T, dsn string) []byte {
	t.Helper()
	db, err := sql.Open("mysql", dsn)
	require.NoError(t, err)
	defer db.Close()
	values := func(query string) (all [][]byte) {
		rows, err := db.QueryContext(t.Context(), query)
		require.NoError(t, err)
		defer rows.Close()
		columns, err := rows.Columns()
		require.NoError(t, err)
		for rows.Next() {
			row, dest := make([][]byte, len(columns)), make([]any, len(columns))
			for i := range row {
				dest[i] = &row[i]
			}
			require.NoError(t, rows.Scan(dest...))
			all = append(all, row...)
		}
		require.NoError(t, rows.Err())
		return all
	}
	var dump [][]byte
	for _, table := range values("SHOW TABLES") {
		dump = append(dump, values("SELECT * FROM `"+string(table)+"`")...)
	}
	return bytes.Join(dump, []byte("\n"))
}

// brokerMessages returns the site's messages from the brokers' own files. Other tests' fill those too, and
// each message ends in its topic's name, so it takes the 256 KiB before every mention of the namespace.
func brokerMessages(t *testing.T, stackDir, namespace string) (all []byte) {
	t.Helper()
	const window, chunk = 256 << 10, 4 << 20
	for _, path := range glob(t, stackDir, "broker-*/store/commitlog/*") {
		f, err := os.Open(path)
		require.NoError(t, err)
		buffer := make([]byte, window+chunk)
		for at := int64(0); ; at += chunk {
			n, _ := f.ReadAt(buffer, at)
			if first := bytes.Index(buffer[:n], []byte(namespace)); first >= 0 {
				all = append(all, buffer[max(0, first-window):bytes.LastIndex(buffer[:n], []byte(namespace))]...)
			}
			// A file is made at its full size, and filled from the start.
			if bytes.Count(buffer[:n], []byte{0}) == n {
				break
			}
		}
		require.NoError(t, f.Close())
	}
	return all
}

func glob(t *testing.T, dir string, patterns ...string) (paths []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, err := filepath.Glob(filepath.Join(dir, pattern))
		require.NoError(t, err)
		paths = append(paths, found...)
	}
	require.NotEmpty(t, paths, patterns)
	return paths
}

func files(t *testing.T, dir string, patterns ...string) (all []byte) {
	t.Helper()
	for _, path := range glob(t, dir, patterns...) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		all = append(all, data...)
	}
	return all
}
