/** The present code of a TOTP secret (RFC 6238). Only the demo's links carry a secret to the page. */
export async function totp(secret: string, now = Date.now()): Promise<string> {
  const bits = secret.replace(/./g, (c) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(c).toString(2).padStart(5, '0'))
  const bytes = Uint8Array.from(bits.match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2))
  const key = await crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-1' }, false, ['sign'])
  const step = new DataView(new ArrayBuffer(8))
  step.setUint32(4, Math.floor(now / 30_000))
  const mac = new DataView(await crypto.subtle.sign('HMAC', key, step))
  return String((mac.getUint32(mac.getUint8(19) & 15) & 0x7fffffff) % 1e6).padStart(6, '0')
}
