package keys

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/width"

	"zhiyuan/internal/ledger"
)

const someone, another = ledger.Candidate(1 << 60), ledger.Candidate(1<<60 + 1)

// reloaded passes a key file through the disk.
func reloaded(t *testing.T, f file) (*Ring, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys.json")
	require.NoError(t, (&Ring{file: f}).Save(path))
	return Load(path)
}

func TestOldKeysStillVerifyAfterNewOnesAreAdded(t *testing.T) {
	old := Generate()
	f := old.file
	for _, list := range []*[][]byte{&f.Entry, &f.Encryption, &f.Credential, &f.Activation, &f.Session, &f.Audit, &f.Signing} {
		*list = append(*list, newSecret())
	}
	added, err := reloaded(t, f)
	require.NoError(t, err)

	data, password := []byte("data"), PasswordKey{1}
	for purpose, verifies := range map[string]func(maker, checker *Ring) bool{
		"entry": func(maker, checker *Ring) bool {
			made, _ := maker.EntryMAC(maker.EntryKey(), data)
			again, known := checker.EntryMAC(maker.EntryKey(), data)
			return known && made == again
		},
		"audit": func(maker, checker *Ring) bool {
			made, _ := maker.AuditMAC(maker.AuditKey(), data)
			again, known := checker.AuditMAC(maker.AuditKey(), data)
			return known && made == again
		},
		"encryption": func(maker, checker *Ring) bool {
			plain, err := checker.Decrypt(maker.Encrypt(data, nil), nil)
			return err == nil && bytes.Equal(plain, data)
		},
		"credential": func(maker, checker *Ring) bool {
			return checker.Verify(maker.Verifier(someone, password), someone, password)
		},
		"activation": func(maker, checker *Ring) bool {
			return checker.CheckActivationCode(maker.ActivationCode(someone, 1), someone, 1)
		},
		"session": func(maker, checker *Ring) bool {
			_, genuine := checker.ParseToken(maker.SignToken(NewToken(someone, time.Now())))
			return genuine
		},
		"signing": func(maker, checker *Ring) bool {
			id, private := maker.SigningKey()
			public, known := checker.PublicKeys()[id]
			return known && ed25519.Verify(public, data, ed25519.Sign(private, data))
		},
	} {
		assert.True(t, verifies(old, added), purpose)
		assert.True(t, verifies(added, added), purpose)
		assert.False(t, verifies(added, old), "%s: new work uses the new key", purpose)
		assert.False(t, verifies(Generate(), added), "%s: another site's", purpose)
	}
	permanent := func(r *Ring) []any {
		return []any{r.Fingerprint(), r.Lookup("1"), r.Candidate("1", "2"), r.LockerKey(someone)}
	}
	assert.Equal(t, permanent(old), permanent(added))
}

func TestTheKeyFileIsPrivateAndNeverReplaced(t *testing.T) {
	ring, path := Generate(), filepath.Join(t.TempDir(), "keys.json")
	require.NoError(t, ring.Save(path))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())

	require.ErrorIs(t, Generate().Save(path), os.ErrExist)
	kept, err := Load(path)
	require.NoError(t, err)
	assert.Equal(t, ring.file, kept.file)
}

func TestAFaultyKeyFileIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*file){
		"format 2":             func(f *file) { f.Format = 2 },
		"salt":                 func(f *file) { f.Salt = "" },
		"stretch":              func(f *file) { f.Stretch.Iterations = 0 },
		"lookup key 1":         func(f *file) { f.Lookup = nil },
		"1 to 255 audit keys":  func(f *file) { f.Audit = nil },
		"encryption key 2 is ": func(f *file) { f.Encryption = append(f.Encryption, make([]byte, 16)) },
	} {
		f := Generate().file
		spoil(&f)
		_, err := reloaded(t, f)
		assert.ErrorContains(t, err, want)
	}
}

func TestTokens(t *testing.T) {
	ring, token := Generate(), NewToken(someone, time.Unix(1_800_000_000, 0))
	text := ring.SignToken(token)
	parsed, genuine := ring.ParseToken(text)
	require.True(t, genuine)
	assert.Equal(t, token, parsed)
	assert.NotEqual(t, token.Session, NewToken(someone, token.Expires).Session)

	forgeries := []string{"", "!", text[1:], text + "AAAA"}
	for bit := range 8 * tokenSize {
		b, _ := base64.RawURLEncoding.DecodeString(text)
		b[bit/8] ^= 1 << (bit % 8)
		forgeries = append(forgeries, base64.RawURLEncoding.EncodeToString(b))
	}
	for _, forged := range forgeries {
		_, genuine := ring.ParseToken(forged)
		assert.False(t, genuine, forged)
	}
}

func TestActivationCodes(t *testing.T) {
	ring := Generate()
	for issue := range 50 {
		code := ring.ActivationCode(someone, issue)
		require.Regexp(t, `^[0-9A-HJKMNP-TV-Z]{4}(-[0-9A-HJKMNP-TV-Z]{4}){2}$`, code)
		for _, typed := range []string{
			code, strings.ToLower(code), width.Widen.String(code), " " + strings.ReplaceAll(code, "-", "\u3000") + "\n",
			strings.NewReplacer("0", "o", "1", "l", "-", "").Replace(code),
		} {
			assert.True(t, ring.CheckActivationCode(typed, someone, issue), typed)
		}
		for _, typed := range []string{"", code[:13], code + "0", ring.ActivationCode(another, issue), ring.ActivationCode(someone, issue+1)} {
			assert.False(t, ring.CheckActivationCode(typed, someone, issue), typed)
		}
	}
}

func TestAVerifierHoldsForOneCandidateAndPassword(t *testing.T) {
	ring := Generate()
	stored := ring.Verifier(someone, PasswordKey{1})
	assert.False(t, ring.Verify(stored, another, PasswordKey{1}))
	assert.False(t, ring.Verify(stored, someone, PasswordKey{2}))
	for n := range stored {
		assert.False(t, ring.Verify(stored[:n], someone, PasswordKey{1}))
	}
	for _, text := range []string{"", strings.Repeat("0", 62), strings.Repeat("0", 66), strings.Repeat("g", 64)} {
		assert.Error(t, new(PasswordKey).UnmarshalText([]byte(text)), text)
	}
}

func TestACiphertextOpensOnlyUnchangedAndForItsOwner(t *testing.T) {
	ring, plain, owner := Generate(), []byte("19900001234"), []byte("owner")
	sealed := ring.Encrypt(plain, owner)
	assert.NotEqual(t, sealed, ring.Encrypt(plain, owner))
	_, err := ring.Decrypt(sealed, []byte("other"))
	require.Error(t, err)
	for i := range sealed {
		changed := bytes.Clone(sealed)
		changed[i] ^= 1
		for _, b := range [][]byte{changed, sealed[:i]} {
			_, err := ring.Decrypt(b, owner)
			require.Error(t, err, "%x", b)
		}
	}
}
