import type { Choice } from '@/api/types'
import { sameChoice, target } from './choices'

/** One choice that differs. Rows count from 1; an added choice has no `before`, a removed one no `after`. */
export interface Difference {
  choice: Choice
  before?: { row: number; choice: Choice }
  after?: { row: number; choice: Choice }
  moved: boolean
  edited: boolean
}

/** Lists the fewest changes: a choice that only shifted because others came, went or moved is left out. */
export function differences(before: readonly Choice[], after: readonly Choice[], single: boolean): Difference[] {
  const unmatched = new Set(before.map((choice, i) => ({ row: i + 1, choice, target: target(choice, single) })))
  const matches = after.map((choice) => {
    const wanted = target(choice, single)
    const match = [...unmatched].find((old) => old.target === wanted)
    if (match) unmatched.delete(match)
    return match
  })
  const steady = longestRise(matches.flatMap((match) => (match ? [match.row] : [])))
  const kept = after.map((choice, i): Difference => {
    const old = matches[i]
    return {
      choice,
      before: old,
      after: { row: i + 1, choice },
      moved: !!old && !steady.includes(old.row) && old.row !== i + 1,
      edited: !!old && !sameChoice(old.choice, choice),
    }
  })
  return [
    ...kept.filter((change) => !change.before || change.moved || change.edited),
    ...[...unmatched].map((old) => ({ choice: old.choice, before: old, moved: false, edited: false })),
  ]
}

function longestRise(rows: number[]): number[] {
  const longest = (rises: number[][]) => rises.reduce((a, b) => (b.length >= a.length ? b : a), [])
  const endingAt: number[][] = []
  for (const row of rows) {
    endingAt.push([...longest(endingAt.filter((_, i) => (rows[i] ?? row) < row)), row])
  }
  return longest(endingAt)
}
