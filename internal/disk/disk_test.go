package disk_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/disk"
)

func TestRenameTakesFilesAndFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("draft", 0o700))
	require.NoError(t, os.WriteFile("a", []byte("whole"), 0o600))
	require.NoError(t, disk.Rename("a", filepath.Join("draft", "b")))
	require.NoError(t, disk.Rename("draft", "result"))
	require.FileExists(t, filepath.Join("result", "b"))
	require.ErrorIs(t, disk.Rename("draft", "again"), os.ErrNotExist)
}
