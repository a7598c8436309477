package receipt

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"zhiyuan/internal/filing"
)

func keyPair(seed byte) (ed25519.PublicKey, ed25519.PrivateKey) {
	private := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
	return ed25519.PublicKey(private[ed25519.SeedSize:]), private
}

func signed(t *testing.T) (Receipt, string, []ed25519.PublicKey) {
	t.Helper()
	newer, _ := keyPair(2)
	public, private := keyPair(1)
	r := Receipt{
		Statement: Statement{
			Site: "示例省", ExamNumber: "27990101150042", Name: "𠮷·示例", Batch: "benke", BatchName: "本科批",
			Revision: 7, State: filing.Saved, SavedAt: time.Date(2027, 7, 4, 7, 59, 59, 0, time.UTC), Entry: "0f",
		},
		Choices: []filing.Choice{
			{College: "A001", Group: "201", Majors: []string{"0G", "5E1"}, Adjust: new(true)},
			{College: "0002", Group: "203", Majors: []string{"001"}, Adjust: new(false)},
		},
	}
	text, err := r.Sign(1, private)
	if err != nil {
		t.Fatal(err)
	}
	keys, err := ParseKeys(MarshalKeys(map[uint8]ed25519.PublicKey{1: public, 2: newer}))
	if err != nil {
		t.Fatal(err)
	}
	return r, text, keys
}

func TestVerify(t *testing.T) {
	whole, text, keys := signed(t)
	lines := strings.Split(text, "\n")
	code, alone := lines[0], Receipt{Statement: whole.Statement}
	for name, c := range map[string]struct {
		text string
		want Receipt
		err  error
	}{
		"whole":             {text, whole, nil},
		"saved by Notepad":  {"\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), whole, nil},
		"code":              {code, alone, nil},
		"scanned":           {"https://example.org/verify#" + code, alone, nil},
		"choices swapped":   {code + "\n" + lines[2] + "\n" + lines[1], Receipt{}, ErrChoices},
		"a choice cut off":  {code + "\n" + lines[1], Receipt{}, ErrChoices},
		"signature cut off": {code[:len(code)-6], Receipt{}, ErrSignature},
		"a later format":    {"zy2" + text[3:], Receipt{}, ErrFormat},
		"empty":             {"", Receipt{}, ErrMalformed},
		"too large":         {text + strings.Repeat(" ", MaxSize), Receipt{}, ErrMalformed},
	} {
		if got, err := Verify(c.text, keys); !errors.Is(err, c.err) || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	if _, err := Verify(text, keys[1:]); !errors.Is(err, ErrSignature) {
		t.Errorf("under another key: %v", err)
	}
}

func TestAnyChangedCharacterFails(t *testing.T) {
	_, text, keys := signed(t)
	text = strings.TrimSpace(text)
	for i := range len(text) {
		// The next character differs in the low bits, which lax base64 would overlook at a part's end.
		for _, other := range []byte{text[i] + 1, text[i] ^ 0x20, ' ', '\n', '#'} {
			if _, err := Verify(text[:i]+string(other)+text[i+1:], keys); err == nil && other != text[i] {
				t.Fatalf("%q in place of character %d passes", other, i)
			}
		}
	}
}

func TestParseKeysRefusesOtherFiles(t *testing.T) {
	for _, text := range []string{"", "zy1.a.b", "-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----\n"} {
		if _, err := ParseKeys([]byte(text)); err == nil {
			t.Errorf("%q passes for a key", text)
		}
	}
}
