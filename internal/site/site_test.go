package site_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
	"zhiyuan/internal/sitetest"
)

func TestACopyOfMySQLIsNoEmbeddedSite(t *testing.T) {
	s := sitetest.Embedded(t)
	require.NoError(t, s.DB.Write(t.Context(), func(tx *records.Tx) error { return tx.Set("server_id", "1") }))
	_, err := site.Open(t.Context(), s.Config, s.Log)
	require.ErrorContains(t, err, "restore BACKUP --into DIR")
}
