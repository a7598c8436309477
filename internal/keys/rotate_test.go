package keys

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestARotationKeepsOthersOutFromItsFirstRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "keys.json")
	require.NoError(t, Generate().Save(path))
	require.NoError(t, rewrite(path, func(*file) error {
		_, err := Rotate(path)
		require.ErrorContains(t, err, "another command is changing the keys")
		return nil
	}))
	_, err := Promote(path)
	require.ErrorContains(t, err, "rotate first")
	id, err := Rotate(path)
	require.NoError(t, err, "a refusal left its draft behind")
	require.Equal(t, 2, id)

	require.NoError(t, os.WriteFile(path+".next", nil, 0o600))
	_, err = Promote(path)
	require.ErrorContains(t, err, "keys.json.next, which a killed one left")
}
