package main

import (
	"crypto/ed25519"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"zhiyuan/internal/receipt"
	"zhiyuan/internal/result"
)

// verifyResult checks a sealed result or an archive and, unless source is empty, a receipt against it.
func verifyResult(cmd *cobra.Command, folder, source string, public []ed25519.PublicKey) (err error) {
	var r receipt.Receipt
	if source != "" {
		if r, err = readReceipt(cmd, source, public); err != nil {
			return err
		}
	}
	checked, err := result.Verify(os.DirFS(folder), public, r.Statement.ExamNumber)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	if err := saying(cmd, "The folder is genuine and whole.\n%s", describeManifest(checked.Manifest, checked.Digest))(); err != nil || source == "" {
		return err
	}
	if err := checked.Counted(r); err != nil {
		return fmt.Errorf("the receipt is genuine, but is not the one that counted: %w", err)
	}
	return saying(cmd, "\nThe receipt is the one that counted: revision %d of %s, with the outcome %s.\n", checked.Line.Revision, checked.Line.ExamNumber, checked.Line.Outcome)()
}

func describeManifest(m result.Manifest, digest string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Site        %s\nSigned      %s, by %s\nManifest    SHA-256 %s\n", m.Site, m.At.Format(time.RFC3339), m.Operator, digest)
	if m.Format != result.SealFormat {
		fmt.Fprintf(&out, "Archive     %d files\n", len(m.Files))
		return out.String()
	}
	fmt.Fprintf(&out, "Batch       %s (%s), seal %d, plan version %d\nCandidates  %d\n", m.Batch.Name, m.Batch.Code, m.Seal, m.PlanVersion, m.Candidates)
	for _, o := range result.Outcomes {
		fmt.Fprintf(&out, "  %-14s %8d\n", o, m.Outcomes[o])
	}
	fmt.Fprintf(&out, "Gaps        %d\n", len(m.Gaps))
	if m.DeclaredDamage != "" {
		fmt.Fprintf(&out, "Declared    %s\n", m.DeclaredDamage)
	}
	for _, incident := range m.Incidents {
		fmt.Fprintf(&out, "Incident    %s\n", incident)
	}
	return out.String()
}
