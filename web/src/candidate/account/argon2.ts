// Naming the one export keeps the library's other hashes out of the lazily loaded chunk.
export { argon2id } from 'hash-wasm'
