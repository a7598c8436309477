package keys

import (
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"fmt"
)

type cipherKey struct{ cipher.AEAD }

func newCipherKey(secret []byte) cipherKey {
	// Neither call can fail on a key of secretSize.
	block, _ := aes.NewCipher(secret)
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return cipherKey{aead}
}

// Encrypt seals plain with AES-256-GCM, after the key's id. Owner is not
// stored, but must be the same to decrypt.
func (r *Ring) Encrypt(plain, owner []byte) []byte {
	id, key := r.encryption.current()
	out := append(make([]byte, 0, 1+len(plain)+key.Overhead()), id)
	return key.Seal(out, nil, plain, owner) //nolint:gosec // the AEAD draws its own nonce
}

// Decrypt reverses Encrypt.
func (r *Ring) Decrypt(sealed, owner []byte) ([]byte, error) {
	if len(sealed) == 0 {
		return nil, errors.New("the ciphertext is empty")
	}
	key, ok := r.encryption.byID(sealed[0])
	if !ok {
		return nil, fmt.Errorf("the key file has no encryption key %d", sealed[0])
	}
	return key.Open(nil, nil, sealed[1:], owner)
}
