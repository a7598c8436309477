package rig

import "syscall"

// A test that times out runs no clean-up, so the kernel ends what it started.
func init() { childAttributes = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
