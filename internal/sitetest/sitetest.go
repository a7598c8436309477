// Package sitetest gives tests a real site of their own, on either backing,
// with a small invented plan.
package sitetest

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/site"
)

// Site is an open site that closes with the test.
type Site struct {
	*site.Site
	// Path is its configuration file.
	Path string

	t testing.TB
}

// backings gains the sharded one under the build tag "stack".
var backings = map[string]func(testing.TB) *Site{"embedded": Embedded}

// EachBacking runs the test on an empty site of each backing.
func EachBacking(t *testing.T, test func(*testing.T, *Site)) {
	t.Helper()
	for name, open := range backings {
		t.Run(name, func(t *testing.T) { test(t, open(t)) })
	}
}

// Embedded makes an empty site on SQLite.
func Embedded(t testing.TB) *Site {
	t.Helper()
	return Create(t, nil)
}

// Create makes an empty site on the stack's servers, or embedded if it is nil. It starts no role.
func Create(t testing.TB, stack *config.Stack) *Site {
	t.Helper()
	path, err := site.Create(t.Context(), t.TempDir(), config.Default(), stack)
	require.NoError(t, err)
	return Open(t, path)
}

// Open opens a site that exists, as one more node would.
func Open(t testing.TB, path string) *Site {
	t.Helper()
	cfg, err := config.Load(path)
	require.NoError(t, err)
	s, err := site.Open(t.Context(), cfg, slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return &Site{Site: s, Path: path, t: t}
}
