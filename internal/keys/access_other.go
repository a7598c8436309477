//go:build !unix

package keys

// keepAccess has nothing to do where a file takes its rights from its folder.
func keepAccess(_, _ string) error { return nil }
