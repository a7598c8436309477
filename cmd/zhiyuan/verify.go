package main

import (
	"crypto/ed25519"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/receipt"
)

func verifyCommand() *cobra.Command {
	var keyFile, against string
	cmd := &cobra.Command{
		Use:   "verify RECEIPT | FOLDER [--receipt RECEIPT]",
		Short: "Check a receipt, a sealed result or an archive against the site's public key",
		Long: "Check a receipt, a sealed result or an archive against the site's public key.\n\n" +
			"RECEIPT is a file, - for standard input, or the text of the receipt's QR code.\n" +
			"With --key it needs no site, database or network.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			public, err := publicKeys(cmd, keyFile)
			if err != nil {
				return err
			}
			if info, err := os.Stat(args[0]); against != "" || err == nil && info.IsDir() {
				return verifyResult(cmd, args[0], against, public)
			}
			r, err := readReceipt(cmd, args[0], public)
			if err != nil {
				return err
			}
			return saying(cmd, "%s", describeReceipt(r))()
		},
	}
	cmd.Flags().StringVar(&keyFile, "key", "", "the `file` that public-key wrote (default: the configured site's keys)")
	cmd.Flags().StringVar(&against, "receipt", "", "fail unless this `receipt` is the one that counted in the result")
	return cmd
}

func publicKeyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "public-key",
		Short: "Print the public keys that check this site's signatures",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := ownPublicKeys(cmd)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(text)
			}
			return err
		},
	}
}

func ownPublicKeys(cmd *cobra.Command) ([]byte, error) {
	cfg, err := loadConfig(cmd)
	if err != nil {
		return nil, err
	}
	ring, err := keys.Load(cfg.Keys)
	if err != nil {
		return nil, err
	}
	return receipt.MarshalKeys(ring.PublicKeys()), nil
}

// publicKeys reads the named file or, with none named, the configured site's keys.
func publicKeys(cmd *cobra.Command, file string) ([]ed25519.PublicKey, error) {
	if file == "" {
		text, err := ownPublicKeys(cmd)
		if err != nil {
			return nil, fmt.Errorf("name the public key with --key, or run this beside a site: %w", err)
		}
		return receipt.ParseKeys(text)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	public, err := receipt.ParseKeys(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return public, nil
}

func readReceipt(cmd *cobra.Command, source string, public []ed25519.PublicKey) (receipt.Receipt, error) {
	in := cmd.InOrStdin()
	if receipt.IsCode(source) {
		in = strings.NewReader(source)
	} else if source != "-" {
		file, err := os.Open(source)
		if err != nil {
			return receipt.Receipt{}, err
		}
		defer file.Close()
		in = file
	}
	text, err := io.ReadAll(io.LimitReader(in, receipt.MaxSize+1))
	if err != nil {
		return receipt.Receipt{}, err
	}
	return receipt.Verify(string(text), public)
}

func describeReceipt(r receipt.Receipt) string {
	s, practice := r.Statement, ""
	if s.Practice {
		practice = ", practice only"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "The receipt is genuine.\nSite       %s\nCandidate  %s %s\nBatch      %s (%s)%s\nRevision   %d, %s at %s\nEntry      %s\nChoices    %d, SHA-256 %s\n",
		s.Site, s.ExamNumber, s.Name, s.BatchName, s.Batch, practice, s.Revision, s.State, s.SavedAt.In(filing.China).Format(time.RFC3339), s.Entry, s.Count, s.Digest)
	if len(r.Choices) < s.Count {
		out.WriteString("This is the code alone. Give the receipt's file to check the choices too.\n")
	}
	for i, c := range r.Choices {
		parts := []string{c.College, c.Group, strings.Join(c.Majors, ",")}
		if c.Adjust != nil {
			parts = append(parts, map[bool]string{true: "服从调剂", false: "不服从调剂"}[*c.Adjust])
		}
		fmt.Fprintf(&out, "%4d  %s\n", i+1, strings.Join(strings.Fields(strings.Join(parts, " ")), "  "))
	}
	return out.String()
}
