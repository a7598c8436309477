import { computed, ref, shallowReactive, watch } from 'vue'
import { useLoading } from '@/api/loading'
import type { Check, Choice, Fault, PlanChange } from '@/api/types'
import { revise } from '../plan/book'
import { keyed } from './choices'
import { useDesk } from './desk'

/** What the server says about a choice or, where `major` holds a code, about one of its majors. */
export type Note = { major?: string } & (
  | { kind: 'error' | 'warning'; fault: Pick<Fault, 'code' | 'value'> }
  | { kind: 'change'; change: Pick<PlanChange, 'field' | 'before' | 'after'> }
)

const pause = 250

/**
 * Has the server check a list whenever it changes. Notes are filed under the choice, not its row,
 * so they move with it at once.
 */
export function useNotes(choices: () => Choice[]) {
  const { session, path, batch, draft, book, single } = useDesk()
  const notes = shallowReactive(new Map<string, Note[]>())
  // Putting a faultless list in another order changes nothing that the server would say.
  const faulty = ref(false)
  const content = computed(() => {
    const each = choices().map((choice) => JSON.stringify(choice))
    return (faulty.value ? each : each.sort()).join()
  })
  const revision = computed(() => draft.stored.revision)
  const input = computed(() => [content.value, revision.value, batch.value, draft.refusal])
  let described: number | undefined

  // A save records the newest plan even if this page had not shown it yet, and that correction is still news.
  let since = draft.stored.plan_version || batch.value.plan_version
  watch(revision, () => (since = Math.min(draft.stored.plan_version, described ?? since)))

  const checking = useLoading(
    () => input.value,
    async () => {
      const list = choices()
      const named = (choice: Choice) =>
        book.heading(choice) && (choice.majors ?? []).every((code) => book.major(choice, code))
      const body = { choices: list, since, describe: described === undefined || !list.every(named) }
      const check = await session.call<Check>(`${path}/check`, { body })
      if (!body.describe && check.plan_version !== described) {
        check.offers = (await session.call<Check>(`${path}/check`, { body: { ...body, describe: true } })).offers
      }
      described = check.plan_version
      book.learn(check.offers)
      return { list, check }
    },
    pause,
  )

  watch(
    () => checking.value,
    (checked) => {
      if (!checked) return
      const { errors, warnings, changes } = checked.check
      faulty.value = errors.length > 0
      const saved = new Set(keyed(draft.stored.choices, single).map(({ key }) => key))
      keyed(checked.list, single).forEach(({ key, choice }, i) => {
        const here = <Item extends { row: number; major?: number }>(items: Item[]) =>
          items
            .filter(({ row }) => row === i + 1)
            .map((item) => ({ item, major: choice.majors?.[(item.major ?? 0) - 1] }))
        const faults = (kind: 'error' | 'warning', items: Fault[]) =>
          here(items).map(({ item: { code, value }, major }): Note => ({ kind, major, fault: { code, value } }))
        // A correction is news only about what was saved before it.
        const corrections = here(saved.has(key) ? changes : []).map(
          ({ item: { field, before, after }, major }): Note => ({
            kind: 'change',
            major,
            change: { field, before, after },
          }),
        )
        revise(notes, key, [...faults('error', errors), ...corrections, ...faults('warning', warnings)])
      })
    },
  )

  const rows = computed(() => keyed(choices(), single).map((row) => ({ ...row, notes: notes.get(row.key) })))
  return { checking, rows }
}

export type NotedRow = ReturnType<typeof useNotes>['rows']['value'][number]
