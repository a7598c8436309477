package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const outputMark = "zhiyuan_output"

// outputFlag adds a flag that names a file to write, for checkOutputs to guard.
func outputFlag(cmd *cobra.Command, name, usage string) *string {
	path := cmd.Flags().String(name, "", usage)
	cmd.Flag(name).Annotations = map[string][]string{outputMark: nil}
	if cmd.Flag("overwrite") == nil {
		cmd.Flags().Bool("overwrite", false, "write over a file that exists")
	}
	return path
}

// outFlag adds --out, which is required.
func outFlag(cmd *cobra.Command, usage string) *string {
	out := outputFlag(cmd, "out", usage)
	_ = cmd.MarkFlagRequired("out") // it fails only for an unknown flag
	return out
}

// checkOutputs refuses, before any work, to write over a file unasked, or over an argument at all.
func checkOutputs(cmd *cobra.Command, args []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if _, output := flag.Annotations[outputMark]; !output {
			return
		}
		existing, absent := os.Stat(flag.Value.String())
		if absent != nil {
			return
		}
		if allowed, _ := cmd.Flags().GetBool("overwrite"); !allowed {
			err = fmt.Errorf("--%s %s: it already exists; name another file, or add --overwrite", flag.Name, flag.Value)
		}
		for _, arg := range args {
			if read, absent := os.Stat(arg); absent == nil && os.SameFile(read, existing) {
				err = fmt.Errorf("--%s would overwrite the file that is being imported", flag.Name)
			}
		}
	})
	return err
}
