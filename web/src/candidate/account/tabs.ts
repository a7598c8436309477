import { browserShelf, tabShelf } from '@/ui/shelf'

// The browser's tabs share one cookie. This is how they agree on who, if anyone, is at the PC.
// A candidate is named by their locker's label, and nobody by ''.
const present = 'zhiyuan.present'
const channel = new BroadcastChannel(present)

export function setPresent(label: string) {
  browserShelf.setItem(present, label)
  tabShelf.setItem(present, label)
}

/** Answers other tabs for as long as `label` names somebody, and calls `replaced` when another tab says otherwise. */
export function keepCompany(label: () => string | undefined, replaced: () => void) {
  channel.addEventListener('message', ({ data }) => {
    if (data === '?' && label()) channel.postMessage(label())
  })
  addEventListener('storage', ({ key, newValue }) => {
    if (key === present && newValue !== label()) replaced()
  })
}

/**
 * Whether the cookie's owner is still here: this tab is theirs and was only reloaded, or another of theirs is open.
 * Closing the last tab is how most people leave, and the next person must not walk into their account.
 */
export async function stillPresent(label: string): Promise<boolean> {
  if (browserShelf.getItem(present) === '') return false
  if (tabShelf.getItem(present) === label) return true
  return new Promise((resolve) => {
    channel.addEventListener('message', ({ data }) => {
      if (data === label) resolve(true)
    })
    channel.postMessage('?')
    setTimeout(() => resolve(false), 1000)
  })
}
