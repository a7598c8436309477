import { Problem } from '@/api/request'
import type { Site } from '@/api/types'

/** Full-width characters, spaces and letter case make no difference in an ID number or a code. */
export function normalise(typed: string): string {
  return typed.normalize('NFKC').replace(/\s/g, '').toUpperCase()
}

/** Argon2id is fetched apart from the page. A form calls this early, so that it is there by the time it is needed. */
export const loadStretcher = () => import('./argon2')

/** Derives the key that stands in for the password, which never leaves the browser. */
export async function stretch(site: Pick<Site, 'salt' | 'argon2'>, idNumber: string, password: string) {
  const { argon2id } = await loadStretcher().catch(() => {
    throw new Problem(0, 'reload')
  })
  return argon2id({
    password: password.normalize('NFKC'),
    salt: `${site.salt}:${normalise(idNumber)}`,
    memorySize: site.argon2.memory_kib,
    iterations: site.argon2.iterations,
    parallelism: site.argon2.parallelism,
    hashLength: 32,
  })
}
