package keys

import "crypto/ed25519"

type signingKey ed25519.PrivateKey

func newSigningKey(seed []byte) signingKey { return signingKey(ed25519.NewKeyFromSeed(seed)) }

// SigningKey returns the key that signs new receipts and sealed results, and its id.
func (r *Ring) SigningKey() (uint8, ed25519.PrivateKey) {
	id, key := r.signing.current()
	return id, ed25519.PrivateKey(key)
}

// PublicKeys returns the public half of every signing key, by id.
func (r *Ring) PublicKeys() map[uint8]ed25519.PublicKey {
	public := make(map[uint8]ed25519.PublicKey, len(r.signing.all))
	for i, key := range r.signing.all {
		public[uint8(i+1)] = ed25519.PublicKey(key[ed25519.SeedSize:])
	}
	return public
}
