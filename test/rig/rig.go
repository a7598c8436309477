// Package rig runs the real binary, and the servers of the local stack, for
// tests that use the product from outside as operators and candidates do.
package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// Patience bounds every wait. It is long, since it only matters when a test fails.
const Patience = 2 * time.Minute

var (
	binary          string
	childAttributes *syscall.SysProcAttr
)

// Main builds the binary, unless RIG_BINARY names one, and runs the tests. Call it from TestMain.
func Main(m *testing.M) {
	if binary = os.Getenv("RIG_BINARY"); binary != "" {
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "zhiyuan-rig")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "zhiyuan")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./cmd/zhiyuan")
	build.Dir = Root()
	if out, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building zhiyuan: %v\n%s", err, out))
	}
	m.Run()
}

// Root returns the top folder of the source tree.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Eventually calls try until it returns nil, and fails the test if Patience runs out first.
func Eventually(t testing.TB, what string, try func() error) {
	t.Helper()
	deadline := time.Now().Add(Patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatalf("waiting for %s: %v", what, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// Folder makes a folder that is removed after the test, unless the test failed.
func Folder(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "zhiyuan-site") //nolint:usetesting // a failure keeps its data
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the data and logs are in %s", dir)
		} else if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	})
	return dir
}
