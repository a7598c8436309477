import { nextTick, ref } from 'vue'
import type { Choice } from '@/api/types'
import { announcement } from '../announce'
import { inserted, moved, without } from '../form/choices'
import { useDesk } from '../form/desk'
import { t } from './text'

export const rowElement = (index: number) => document.getElementById(`choice-${index + 1}`)

/** The edits to the list. Each is announced, and leaves the keyboard's focus somewhere useful. */
export function useActions() {
  const { draft, edits, book, single } = useDesk()
  /** Where the next choice goes, if not at the end. */
  const insertAt = ref<number>()

  function say(phrase: 'added' | 'movedTo' | 'removed', choice: Choice | undefined, index: number) {
    if (choice) announcement.value = t(phrase, { row: index + 1, name: book.label(choice, single) })
  }

  async function focus(index: number, control: string) {
    await nextTick()
    const element = rowElement(index)?.querySelector<HTMLElement>(control) ?? document.getElementById('my-choices')
    element?.focus({ preventScroll: true })
    element?.scrollIntoView({ block: 'nearest' })
  }

  return {
    insertAt,
    add(choice: Choice) {
      const at = Math.min(insertAt.value ?? Infinity, draft.choices.length)
      edits.apply(inserted(draft.choices, at, choice))
      if (insertAt.value !== undefined) insertAt.value = at + 1
      say('added', choice, at)
    },
    replace(index: number, choice: Choice) {
      edits.apply(draft.choices.map((old, i) => (i === index ? choice : old)))
    },
    move(from: number, to: number, control = '.handle') {
      if (to === from || to < 0 || to >= draft.choices.length) return
      edits.apply(moved(draft.choices, from, to))
      say('movedTo', draft.choices[to], to)
      void focus(to, control)
    },
    remove(index: number) {
      say('removed', draft.choices[index], index)
      edits.apply(without(draft.choices, index))
      void focus(Math.min(index, draft.choices.length - 1), '.handle')
    },
  }
}

export type Actions = ReturnType<typeof useActions>
