import { shallowReactive } from 'vue'
import type { Choice } from '@/api/types'
import type { Draft } from './draft'

const depth = 200

/** Edits a draft in steps that can be taken back. */
export function undoable(draft: Draft) {
  const past = shallowReactive<Choice[][]>([])
  const future = shallowReactive<Choice[][]>([])

  function travel(from: Choice[][], to: Choice[][]) {
    const choices = from.pop()
    if (!choices) return
    to.push(draft.choices)
    draft.edit(choices)
  }

  return {
    past,
    future,
    apply(choices: Choice[]) {
      if (past.push(draft.choices) > depth) past.shift()
      future.length = 0
      draft.edit(choices)
    },
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  }
}
