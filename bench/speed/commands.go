//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// commandLines are those whose work grows with the site, in an order that a round allows.
var commandLines = []string{
	"doctor",
	"audit",
	"reconcile",
	"reindex",
	"backup out/backup",
	"import batches close.yaml",
	"seal " + batch + " --out result",
	"verify result",
	"export forms --batch " + batch + " --out out/forms.jsonl",
	"export forms --batch " + batch + " --out out/forms.csv",
	"export forms --batch " + batch + " --out out/forms.dbf",
	"export forms --batch " + batch + " --out out/forms.xlsx",
}

// reportCommands prints the times of the wanted commands, on each site while its nodes run.
func reportCommands(ctx context.Context, sites []*target, wanted *regexp.Regexp) error {
	fmt.Println("\n| Command | Site | Seconds |\n|---|---|---|")
	closing := fmt.Appendf(nil, "batches: [{code: %s, closes: %s}]", batch, time.Now().Add(-time.Minute).Format(time.RFC3339))
	for _, t := range sites {
		if err := os.WriteFile(filepath.Join(t.cohort.dir, "close.yaml"), closing, 0o600); err != nil {
			return err
		}
		for _, line := range commandLines {
			if !wanted.MatchString(line) {
				continue
			}
			if err := timeCommand(ctx, t, line); err != nil {
				return fmt.Errorf("%s on %s: %w", line, t.name, err)
			}
		}
	}
	return nil
}

func timeCommand(ctx context.Context, t *target, line string) error {
	out := filepath.Join(t.cohort.dir, "out")
	if err := os.MkdirAll(out, 0o700); err != nil {
		return err
	}
	cmd := zhiyuan(ctx, t.cohort.dir, strings.Fields(line)...)
	cmd.Dir = t.cohort.dir
	begun := time.Now()
	err := cmd.Run()
	if err == nil {
		fmt.Printf("| `%s` | %s | %.1f |\n", line, t.name, time.Since(begun).Seconds())
	}
	return errors.Join(err, os.RemoveAll(out))
}
