package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/templates"
)

func TestNoFileIsWrittenOverUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(line string) error {
		root := rootCommand()
		root.SetOut(io.Discard)
		root.SetArgs(strings.Fields(line))
		return root.ExecuteContext(t.Context())
	}
	kept := func() string {
		content, err := os.ReadFile("kept.csv")
		require.NoError(t, err)
		return string(content)
	}
	require.NoError(t, run("init ."))
	require.NoError(t, templates.Write("candidates", "roster.csv"))
	require.NoError(t, os.WriteFile("kept.csv", []byte("the only copy"), 0o600))

	for _, line := range []string{
		"export forms --batch benke --out", "codes print --out", "codes reissue --all --out",
		"import candidates roster.csv --codes", "import staff roster.csv --codes", "import plan roster.csv --batch benke --errors",
	} {
		require.ErrorContains(t, run(line+" kept.csv"), "already exists", line)
	}
	require.ErrorContains(t, run("import candidates kept.csv --errors ./kept.csv --overwrite"), "is being imported")
	assert.Equal(t, "the only copy", kept())

	require.ErrorContains(t, run("import candidates roster.csv --errors kept.csv --overwrite"), "the errors are also in kept.csv")
	assert.NotEqual(t, "the only copy", kept())
}
