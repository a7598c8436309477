package main

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMistypedSubcommandFails(t *testing.T) {
	for _, parent := range rootCommand().Commands() {
		if parent.HasSubCommands() {
			root := rootCommand()
			root.SetOut(io.Discard)
			root.SetArgs([]string{parent.Name(), "mistyped"})
			assert.ErrorContains(t, root.Execute(), "unknown command", parent.Name())
		}
	}
}
