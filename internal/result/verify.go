package result

import (
	"bufio"
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
)

const (
	maxManifest = 64 << 20
	maxLine     = 4 << 20
)

// Checked is a folder that has passed Verify.
type Checked struct {
	Manifest
	// Digest is the SHA-256 of the manifest, which is the one value to publish.
	Digest string
	// Line is that of the candidate who was asked for, if the result has them.
	Line *Line
}

// Digest returns the SHA-256 of a manifest's text.
func Digest(manifest []byte) string { return fmt.Sprintf("%x", sha256.Sum256(manifest)) }

// Verify checks a sealed result or an archive: the signature, every file, and
// that a result's lines, counted afresh, are as many as its manifest says.
func Verify(folder fs.FS, keys []ed25519.PublicKey, examNumber string) (c Checked, err error) {
	text, err := readSmall(folder, ManifestFile)
	if err != nil {
		return c, err
	}
	signature, err := readSmall(folder, SignatureFile)
	if err != nil {
		return c, err
	}
	if c.Manifest, err = Open(text, signature, keys); err != nil {
		return c, err
	}
	c.Digest = Digest(text)
	for _, f := range c.Files {
		read := func(io.Reader) error { return nil }
		if f.Name == LinesFile {
			read = func(r io.Reader) error { return c.count(r, examNumber) }
		}
		if err := checkFile(folder, f, read); err != nil {
			return Checked{}, fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return c, nil
}

func readSmall(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, fmt.Errorf("this is not a whole sealed result: %w", err)
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxManifest))
}

// ErrAltered means that a file is not the one that the manifest names.
var ErrAltered = errors.New("it is not the file that was signed: it was altered, or cut short")

func checkFile(folder fs.FS, want File, read func(io.Reader) error) error {
	file, err := folder.Open(want.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	content := io.TeeReader(io.LimitReader(file, want.Bytes+1), sum)
	unsound := read(content)
	if _, err := io.Copy(io.Discard, content); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != want.SHA256 {
		return ErrAltered
	}
	return unsound
}

func (c *Checked) count(r io.Reader, examNumber string) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 1<<20), maxLine)
	counts, total, last := map[Outcome]int{}, 0, ""
	for lines.Scan() {
		total++
		// The choices come last, and are most of the bytes. No string can hold these bare quotation marks.
		head, choices, _ := bytes.Cut(lines.Bytes(), []byte(`,"choices":`))
		var l Line
		err := json.Unmarshal(append(slices.Clip(head), '}'), &l)
		switch {
		case err != nil || !slices.Contains(Outcomes, l.Outcome) || l.Outcome.Counts() == (string(choices) == "[]}"):
			return fmt.Errorf("line %d is not a candidate with an outcome", total)
		case l.ExamNumber <= last:
			return fmt.Errorf("line %d repeats a candidate, or is out of order", total)
		case l.ExamNumber == examNumber:
			c.Line = new(Line)
			if err := json.Unmarshal(lines.Bytes(), c.Line); err != nil {
				return fmt.Errorf("line %d: %w", total, err)
			}
		}
		last = l.ExamNumber
		counts[l.Outcome]++
	}
	if err := lines.Err(); err != nil {
		return err
	}
	if total != c.Candidates || slices.ContainsFunc(Outcomes, func(o Outcome) bool { return counts[o] != c.Outcomes[o] }) {
		return fmt.Errorf("it has the outcomes %v, and the manifest says %v", counts, c.Outcomes)
	}
	return nil
}
