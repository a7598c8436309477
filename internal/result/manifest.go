package result

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"zhiyuan/internal/filing"
)

// The files of a sealed result.
const (
	ManifestFile  = "manifest.json"
	SignatureFile = "manifest.sig" // Ed25519, raw, over the bytes of the manifest
	LinesFile     = "result.jsonl"
	PlanFile      = "plan.json"
)

// The formats of manifests.
const (
	SealFormat    = "zhiyuan-seal/1"
	ArchiveFormat = "zhiyuan-archive/1"
)

// Cover is what every signed manifest begins with.
type Cover struct {
	Format   string    `json:"format"`
	Site     string    `json:"site"`
	Key      uint8     `json:"key"`
	Operator string    `json:"operator"`
	At       time.Time `json:"at"`
	Files    []File    `json:"files"`
	// Audit is the newest audit record at the time, so that cutting the chain short shows.
	Audit AuditHead `json:"audit"`
}

// File is one file that a manifest vouches for.
type File struct {
	Name   string `json:"name"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// AuditHead identifies an audit record.
type AuditHead struct {
	Number int64  `json:"number"`
	MAC    string `json:"mac"`
}

// Manifest describes a sealed result. Its At is the moment to which it is true.
type Manifest struct {
	Cover
	Seal int `json:"seal"`
	// Supersedes is the SHA-256 of the manifest of the seal before, if the batch was reopened.
	Supersedes  string          `json:"supersedes,omitempty"`
	Batch       filing.Batch    `json:"batch"`
	PlanVersion uint32          `json:"plan_version"`
	Candidates  int             `json:"candidates"`
	Outcomes    map[Outcome]int `json:"outcomes"`
	// Entries is the SHA-256 of the digests of each form's entry and of its owner's profile.
	Entries string `json:"entries"`
	Gaps    []Gap  `json:"gaps"`
	// Incidents are failures of storage that may have lost more than the gaps say.
	Incidents []string `json:"incidents"`
	// DeclaredDamage is the operator's reason for sealing over damaged earlier revisions, which Incidents lists.
	DeclaredDamage string `json:"declared_damage,omitempty"`
}

// Gap is a run of earlier revisions that a recorded failure of storage lost.
type Gap struct {
	ExamNumber string `json:"exam_number"`
	Document   string `json:"document"`
	From       uint32 `json:"from"`
	To         uint32 `json:"to"`
}

// Sign encodes a manifest, and signs those very bytes.
func Sign(manifest any, key ed25519.PrivateKey) (text, signature []byte, err error) {
	if text, err = json.MarshalIndent(manifest, "", "  "); err != nil {
		return nil, nil, err
	}
	text = append(text, '\n')
	return text, ed25519.Sign(key, text), nil
}

// ErrSignature means that a manifest is not one that the keys signed.
var ErrSignature = errors.New("the manifest's signature does not match: it was altered, or is from another site")

// Open checks a manifest's signature, and decodes it. An archive's has only a Cover.
func Open(text, signature []byte, keys []ed25519.PublicKey) (m Manifest, err error) {
	if !slices.ContainsFunc(keys, func(key ed25519.PublicKey) bool { return ed25519.Verify(key, text, signature) }) {
		return m, ErrSignature
	}
	if err := json.Unmarshal(text, &m); err != nil || m.Format != SealFormat && m.Format != ArchiveFormat {
		return Manifest{}, fmt.Errorf("the manifest is in the format %q, which this release does not know", m.Format)
	}
	return m, nil
}
