export type Shelf = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>

/** Browser storage that never throws: where it is blocked or full, values last as long as the page does. */
export function shelf(storage: () => Storage): Shelf {
  const spare = new Map<string, string | null>()
  function write(name: string, value: string | null) {
    try {
      if (value === null) storage().removeItem(name)
      else storage().setItem(name, value)
      spare.delete(name)
    } catch {
      spare.set(name, value)
    }
  }
  return {
    getItem(name) {
      try {
        return spare.has(name) ? (spare.get(name) ?? null) : storage().getItem(name)
      } catch {
        return null
      }
    },
    setItem: write,
    removeItem: (name) => write(name, null),
  }
}

export const tabShelf = shelf(() => sessionStorage)
export const browserShelf = shelf(() => localStorage)
