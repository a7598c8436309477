import { browserShelf } from '@/ui/shelf'

/** A school's PC passes from hand to hand, so a session that nobody touches for this long is signed out. */
export const idleLimit = 30 * 60_000

// Shared, so that work in one tab keeps the others alive.
const lastActive = 'zhiyuan.active'

export function idleFor(): number {
  return Date.now() - Number(browserShelf.getItem(lastActive) ?? Date.now())
}

export function touch() {
  browserShelf.setItem(lastActive, String(Date.now()))
}
