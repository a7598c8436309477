package receipt

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// MarshalKeys writes public keys as PEM, which other tools read too, each under a line with its id.
func MarshalKeys(keys map[uint8]ed25519.PublicKey) []byte {
	var text []byte
	for _, id := range slices.Sorted(maps.Keys(keys)) {
		der, _ := x509.MarshalPKIXPublicKey(keys[id]) // it fails only for other kinds of key
		text = fmt.Appendf(text, "Key %d\n%s", id, pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
	}
	return text
}

// ParseKeys reads what MarshalKeys wrote.
func ParseKeys(text []byte) ([]ed25519.PublicKey, error) {
	var keys []ed25519.PublicKey
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		key, ok := parsed.(ed25519.PublicKey)
		if !ok {
			return nil, fmt.Errorf("key %d is not an Ed25519 public key", len(keys)+1)
		}
		keys = append(keys, key)
	}
	if keys == nil {
		return nil, errors.New("there is no PEM public key in it")
	}
	return keys, nil
}
