package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

const referenceHead = "# Commands\n\n<!-- Written by: go test ./cmd/zhiyuan -update -->\n\n" +
	"Every command takes `--config FILE`, which names the site's [configuration](configuration.md), and `--help`. " +
	"One that fails exits non-zero and gives the cause on standard error. " +
	"Those that leave an audit record take `--operator NAME`, or `ZHIYUAN_OPERATOR`, to add a name to the login's.\n"

func describe(page *strings.Builder, cmd *cobra.Command) {
	if cmd.Runnable() && !cmd.HasSubCommands() {
		cmd.DisableFlagsInUseLine = true
		about := cmd.Long
		if about == "" {
			about = cmd.Short + "."
		}
		fmt.Fprintf(page, "\n## %s\n\n```\n%s\n```\n\n%s\n", strings.TrimPrefix(cmd.CommandPath(), "zhiyuan "), cmd.UseLine(), about)
		head := "\n| Flag | Meaning |\n|---|---|\n"
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if f.Name == "operator" {
				return
			}
			value, usage := pflag.UnquoteUsage(f)
			if initial := strings.Trim(f.DefValue, "[]"); initial != "" && initial != "false" && initial != "0" && initial != "0s" {
				usage += " (default `" + initial + "`)"
			}
			fmt.Fprintf(page, "%s| `%s` | %s |\n", head, strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(value)), strings.ReplaceAll(usage, "|", `\|`))
			head = ""
		})
	}
	for _, sub := range cmd.Commands() {
		describe(page, sub)
	}
}

func TestTheReferenceDescribesEveryCommand(t *testing.T) {
	const path = "../../docs/commands.md"
	var page strings.Builder
	page.WriteString(referenceHead)
	describe(&page, rootCommand())
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(page.String()), 0o600))
	}
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, page.String(), string(written), "run: go test ./cmd/zhiyuan -update")
}
