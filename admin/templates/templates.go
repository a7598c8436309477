// Package templates writes an empty file of each kind that can be imported.
package templates

import (
	_ "embed"
	"fmt"
	"os"

	"zhiyuan/admin/plans"
	"zhiyuan/admin/roster"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/sheet"
)

//go:embed batches.yaml
var batches []byte

// Kinds lists the templates.
var Kinds = []string{"batches", "plan", "candidates", "round", "staff"}

// Write makes a template, and never replaces a file. In xlsx every column is
// formatted as text, so that codes and ID numbers survive being typed in.
func Write(kind, path string) error {
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s already exists", path)
	}
	if kind == "batches" {
		return os.WriteFile(path, batches, 0o600)
	}
	header, known := map[string][]string{"plan": plans.Template, "candidates": roster.Template(), "round": roster.Template()[:2], "staff": staff.Template()}[kind]
	if !known {
		return fmt.Errorf("there is no template %q, only %q", kind, Kinds)
	}
	columns := make([]sheet.Column, len(header))
	for i, name := range header {
		columns[i] = sheet.Column{Name: name, Width: 20}
	}
	return sheet.WriteAll(path, columns, nil)
}
