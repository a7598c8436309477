import type { Api, State } from '../api'

export type Counts = Api['Standing']['counts']

export const sum = (counts: Counts, of: State[]) => of.reduce((total, state) => total + (counts[state] ?? 0), 0)

/** Those with nothing to file are left out of what is due. The share rounds down, so that 100% means everybody. */
export function standing(counts: Counts, batch: Api['Batch']) {
  const all = Object.values(counts).reduce((total, n) => total + n, 0)
  const due = all - sum(counts, ['nothing_to_file'])
  const outstanding = sum(counts, batch.outstanding)
  const done = due - outstanding - sum(counts, ['unknown'])
  return { all, due, outstanding, done, share: due ? Math.floor((1000 * done) / due) / 10 : 100 }
}
