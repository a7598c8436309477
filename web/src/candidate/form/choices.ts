import type { Choice } from '@/api/types'

/** Names what a choice applies to: a group, a college, or (where a choice is one major) that major. */
export function target(choice: Choice, single: boolean): string {
  return `${choice.college}\n${choice.group ?? ''}\n${(single && choice.majors?.[0]) || ''}\n`
}

export function sameChoice(a: Choice, b: Choice): boolean {
  const [mine, theirs] = [a.majors ?? [], b.majors ?? []]
  return (
    a.college === b.college &&
    (a.group ?? '') === (b.group ?? '') &&
    !a.adjust === !b.adjust &&
    mine.length === theirs.length &&
    mine.every((major, i) => major === theirs[i])
  )
}

export function sameChoices(a: readonly Choice[], b: readonly Choice[]): boolean {
  return a.length === b.length && a.every((choice, i) => b[i] && sameChoice(choice, b[i]))
}

export function inserted<Item>(items: readonly Item[], at: number, item: Item): Item[] {
  return [...items.slice(0, at), item, ...items.slice(at)]
}

export function without<Item>(items: readonly Item[], at: number): Item[] {
  return items.filter((_, i) => i !== at)
}

export function moved<Item>(items: readonly Item[], from: number, to: number): Item[] {
  const item = items[from]
  return item === undefined ? [...items] : inserted(without(items, from), Math.max(0, to), item)
}

/** Gives each choice a key that stays with it as it is moved or edited, and differs between repeats. */
export function keyed(choices: readonly Choice[], single: boolean): { key: string; choice: Choice }[] {
  const seen = new Map<string, number>()
  return choices.map((choice) => {
    const name = target(choice, single)
    const repeat = seen.get(name) ?? 0
    seen.set(name, repeat + 1)
    return { key: `${name}${repeat}`, choice }
  })
}
