//go:build stack

package consumer

// RunWithin is Run with another time limit for each step.
var RunWithin = run
