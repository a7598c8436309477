//go:build stack

package rig

import (
	"os"
	"path/filepath"
)

// Borrow starts a server that the stack does not usually have, with no data. After the test the stack forgets it.
func (s *Stack) Borrow(name string) {
	s.t.Helper()
	s.t.Cleanup(func() {
		s.Kill(name)
		delete(s.disturbed, name)
		if err := os.RemoveAll(filepath.Join(s.Dir, name)); err != nil {
			s.t.Error(err)
		}
		s.run(nil, "start", "namesrv") // any start rewrites stack.yaml
	})
	s.Wipe(name)
	s.Start(name)
}
