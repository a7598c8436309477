package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/user"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"zhiyuan/admin/job"
	"zhiyuan/internal/site"
)

// jobMemory is a soft limit, in bytes: the collector works harder as a job nears it.
// The seal and the exports stream, and other jobs hold a province's rows.
func jobMemory(cmd *cobra.Command) int64 {
	if cmd.Name() == "seal" || cmd.Name() == "forms" {
		return 280 << 20
	}
	return 700 << 20
}

// jobCommand completes a command that runs one of an operator's jobs.
func jobCommand(cmd *cobra.Command, run func(ctx context.Context, j job.Job, args []string) (show func() error, err error)) *cobra.Command {
	operator := operatorFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkOutputs(cmd, args); err != nil {
			return err
		}
		if os.Getenv("GOMEMLIMIT") == "" {
			debug.SetMemoryLimit(jobMemory(cmd))
		}
		return withSite(cmd, func(ctx context.Context, s *site.Site) error {
			bar := newProgressBar(cmd)
			show, err := run(ctx, job.Job{Site: s, Operator: operatorName(*operator), Progress: bar.update}, args)
			bar.erase()
			if show != nil {
				return cmp.Or(err, show())
			}
			return err
		})
	}
	return cmd
}

func operatorFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("operator", os.Getenv("ZHIYUAN_OPERATOR"), "your `name` for the audit record, beside the login's (ZHIYUAN_OPERATOR)")
}

func operatorName(given string) string {
	login := fmt.Sprint("uid ", os.Getuid())
	if u, err := user.Current(); err == nil {
		login = cmp.Or(os.Getenv("SUDO_USER"), u.Username)
	}
	if given == "" {
		return login
	}
	return fmt.Sprintf("%.40s (%s)", given, login)
}

// besideSite names a file in a private folder next to the site's configuration.
func besideSite(cmd *cobra.Command, folder, name string) (string, error) {
	folder = filepath.Join(filepath.Dir(configPath(cmd)), folder)
	return filepath.Join(folder, name), os.MkdirAll(folder, 0o700)
}

func printJSON(cmd *cobra.Command, v any) error {
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetEscapeHTML(false)
	return out.Encode(v)
}

// progressBar redraws one line on a terminal. Elsewhere it adds a line every few seconds.
type progressBar struct {
	out      io.Writer
	terminal bool
	drawn    time.Time
	shown    string // the step on the line
}

func newProgressBar(cmd *cobra.Command) *progressBar {
	return &progressBar{out: cmd.ErrOrStderr(), terminal: isatty.IsTerminal(os.Stderr.Fd()), drawn: time.Now()}
}

func (b *progressBar) update(step string, done, total int64) {
	pause := 5 * time.Second
	if b.terminal {
		pause = 100 * time.Millisecond
	}
	if time.Since(b.drawn) < pause && (!b.terminal || step == b.shown) {
		return
	}
	b.drawn, b.shown = time.Now(), step
	line := step + "…"
	if total > 0 {
		const width = 30
		full := int(min(done, total) * width / total)
		line = fmt.Sprintf("%-26s [%s%s] %3d%%", step, strings.Repeat("=", full), strings.Repeat(" ", width-full), min(done, total)*100/total)
	}
	if b.terminal {
		fmt.Fprint(b.out, "\r", line, "\x1b[K")
	} else {
		fmt.Fprintln(b.out, line)
	}
}

func (b *progressBar) erase() {
	if b.terminal && b.shown != "" {
		fmt.Fprint(b.out, "\r\x1b[K")
	}
}

// saying is what a job shows once its progress bar is gone.
func saying(cmd *cobra.Command, format string, args ...any) func() error {
	return func() error {
		_, err := fmt.Fprintf(cmd.OutOrStdout(), format, args...)
		return err
	}
}
