// Package keys holds a site's secrets, and everything that is computed with them.
package keys

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

const (
	fileFormat = 1
	secretSize = 32
)

// file is the key file. Each purpose has a list of keys: a key's id is its
// position from 1, the last one is used for new work, and all still verify.
type file struct {
	Format int `json:"format"`
	// Salt and Lookup never change: every password and every lookup depends on them.
	Salt    string  `json:"salt"`
	Stretch Stretch `json:"stretch"`
	Lookup  []byte  `json:"lookup"`
	// Staged holds back the last key of each list: it verifies, and the one before it is used.
	Staged bool `json:"staged,omitempty"`

	Entry      [][]byte `json:"entry"`
	Encryption [][]byte `json:"encryption"`
	Credential [][]byte `json:"credential"`
	Activation [][]byte `json:"activation"`
	Session    [][]byte `json:"session"`
	Audit      [][]byte `json:"audit"`
	Signing    [][]byte `json:"signing"`
}

// Ring is a site's keys, ready for use. It is safe for concurrent use.
type Ring struct {
	file file

	lookup                                        *mac
	entry, credential, activation, session, audit keyList[*mac]
	encryption                                    keyList[cipherKey]
	signing                                       keyList[signingKey]
}

// keyList is one purpose's keys, by id.
type keyList[K any] struct {
	all []K
	// inUse is the id of the one for new work.
	inUse uint8
}

func listOf[K any](f file, secrets [][]byte, prepare func([]byte) K) keyList[K] {
	list := keyList[K]{inUse: uint8(len(secrets))}
	if f.Staged {
		list.inUse--
	}
	for _, s := range secrets {
		list.all = append(list.all, prepare(s))
	}
	return list
}

func (l keyList[K]) current() (uint8, K) { return l.inUse, l.all[l.inUse-1] }

func (l keyList[K]) byID(id uint8) (key K, ok bool) {
	if id == 0 || int(id) > len(l.all) {
		return key, false
	}
	return l.all[id-1], true
}

// Generate makes the keys of a new site.
func Generate() *Ring {
	one := func() [][]byte { return [][]byte{newSecret()} }
	return newRing(file{
		Format: fileFormat, Salt: rand.Text(), Stretch: defaultStretch, Lookup: newSecret(),
		Entry: one(), Encryption: one(), Credential: one(), Activation: one(),
		Session: one(), Audit: one(), Signing: one(),
	})
}

func newSecret() []byte {
	s := make([]byte, secretSize)
	_, _ = rand.Read(s) // it never fails
	return s
}

func newRing(f file) *Ring {
	return &Ring{
		file:       f,
		lookup:     newMAC(f.Lookup),
		entry:      listOf(f, f.Entry, newMAC),
		credential: listOf(f, f.Credential, newMAC),
		activation: listOf(f, f.Activation, newMAC),
		session:    listOf(f, f.Session, newMAC),
		audit:      listOf(f, f.Audit, newMAC),
		encryption: listOf(f, f.Encryption, newCipherKey),
		signing:    listOf(f, f.Signing, newSigningKey),
	}
}

// Load reads a key file.
func Load(path string) (*Ring, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the keys: %w", err)
	}
	var f file
	if err = json.Unmarshal(data, &f); err == nil {
		err = f.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return newRing(f), nil
}

func (f *file) validate() error {
	if f.Format != fileFormat {
		return fmt.Errorf("the key file is in format %d, and this release reads format %d", f.Format, fileFormat)
	}
	if f.Salt == "" || f.Stretch.MemoryKiB == 0 || f.Stretch.Iterations == 0 || f.Stretch.Parallelism == 0 {
		return errors.New("the salt or a stretch parameter is missing")
	}
	for purpose, list := range map[string][][]byte{
		"lookup": {f.Lookup}, "entry": f.Entry, "encryption": f.Encryption, "credential": f.Credential,
		"activation": f.Activation, "session": f.Session, "audit": f.Audit, "signing": f.Signing,
	} {
		if len(list) == 0 || len(list) > 255 {
			return fmt.Errorf("there must be 1 to 255 %s keys", purpose)
		}
		if f.Staged && len(list) == 1 && purpose != "lookup" {
			return fmt.Errorf("the only %s key is staged", purpose)
		}
		for i, secret := range list {
			if len(secret) != secretSize {
				return fmt.Errorf("%s key %d is not %d bytes long", purpose, i+1, secretSize)
			}
		}
	}
	return nil
}

// Save writes a key file that only its owner can read. It never replaces one:
// without its keys a site's data is lost.
func (r *Ring) Save(path string) error {
	out, err := createPrivate(path)
	if err != nil {
		return err
	}
	return errors.Join(r.file.writeTo(out), out.Close())
}

func createPrivate(path string) (*os.File, error) {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, fmt.Errorf("writing the keys: %w", err)
	}
	return out, nil
}

func (f *file) writeTo(out *os.File) error {
	text := json.NewEncoder(out)
	text.SetIndent("", "  ")
	return errors.Join(text.Encode(f), out.Sync())
}
