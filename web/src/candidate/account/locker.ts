import { xchacha20poly1305 } from '@noble/ciphers/chacha.js'
import { bytesToHex, bytesToUtf8, hexToBytes, utf8ToBytes } from '@noble/ciphers/utils.js'
import type { Shelf } from '@/ui/shelf'

const nonceSize = 24

/**
 * Keeps one candidate's things in the browser, where the next person at that PC can neither read them nor tell
 * whose they are. The secret comes with the candidate's session and is never stored. (The browser's own cipher is
 * missing on plain HTTP and is asynchronous, which could lose the last edit before a reload.)
 *
 * Each thing is kept twice: for this tab, so that two tabs keep their own through a reload, and for the browser,
 * so that the latest outlives its tab.
 */
export class Locker {
  private readonly key: Uint8Array
  /** Tells one candidate’s things from another’s, and says nothing of who they are. */
  readonly label: string

  constructor(
    secret: string,
    private readonly tab: Shelf,
    private readonly browser: Shelf,
  ) {
    this.key = hexToBytes(secret.slice(0, 64))
    this.label = secret.slice(64)
  }

  get(name: string): unknown {
    const place = this.place(name)
    const sealed = this.tab.getItem(place) ?? this.browser.getItem(place)
    if (!sealed) return undefined
    try {
      const bytes = hexToBytes(sealed)
      const cipher = xchacha20poly1305(this.key, bytes.subarray(0, nonceSize), utf8ToBytes(name))
      const value: unknown = JSON.parse(bytesToUtf8(cipher.decrypt(bytes.subarray(nonceSize))))
      this.tab.setItem(place, sealed)
      return value
    } catch {
      return undefined // altered by someone without the key
    }
  }

  put(name: string, value: unknown) {
    const nonce = crypto.getRandomValues(new Uint8Array(nonceSize))
    const cipher = xchacha20poly1305(this.key, nonce, utf8ToBytes(name))
    const sealed = bytesToHex(nonce) + bytesToHex(cipher.encrypt(utf8ToBytes(JSON.stringify(value))))
    this.tab.setItem(this.place(name), sealed)
    this.browser.setItem(this.place(name), sealed)
  }

  /** Leaves the browser's copy alone if another tab has since put its own there. */
  drop(name: string) {
    const place = this.place(name)
    if (this.browser.getItem(place) === this.tab.getItem(place)) this.browser.removeItem(place)
    this.tab.removeItem(place)
  }

  private place(name: string) {
    return `zhiyuan.1.${this.label}.${name}`
  }
}
