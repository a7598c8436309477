package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by make dist and the image's build. Otherwise Go's stamp of the commit stands in.
var release string

func version() string {
	stamp := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		stamp = cmp.Or(info.Main.Version, stamp)
	}
	return fmt.Sprintf("%s %s %s/%s", cmp.Or(release, stamp), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the release, and what it was built with and for",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return saying(cmd, "zhiyuan %s\n", version())() },
	}
}
