import { computed, inject, provide, type InjectionKey, type Ref } from 'vue'
import type { Batch, Choice, Offer } from '@/api/types'
import { useSession } from '../account/session'
import { phase } from '../home/phase'
import { Book } from '../plan/book'
import { target } from './choices'
import type { Draft } from './draft'
import { undoable } from './undo'

function layOut(batch: Ref<Batch>, draft: Draft) {
  const single = batch.value.shape === 'majors'
  const rows = computed(
    () => new Map(draft.choices.map((choice, i) => [target(choice, single), i + 1] as const).reverse()),
  )

  /** The choice that an offer becomes, before majors are picked where a choice ranks several. */
  function choiceOf({ college, group, majors }: Offer): Choice {
    return single ? { college, majors: majors.map((major) => major.code) } : { college, group }
  }

  return {
    session: useSession(),
    batch,
    draft,
    /** Whether a choice is one major, rather than a college or group with ranked majors. */
    single,
    /** The form's address in the API, and the batch's in the page. */
    path: `/forms/${batch.value.code}`,
    page: `/batches/${batch.value.code}`,
    book: new Book(),
    edits: undoable(draft),
    editable: computed(
      () => phase(batch.value) === 'open' && !batch.value.suspended && draft.stored.state !== 'confirmed',
    ),
    unconfirmable: computed(
      () => phase(batch.value) === 'open' && draft.stored.unconfirms < (batch.value.unconfirms ?? Infinity),
    ),
    choiceOf,
    /** An offer's place in the draft, or 0. */
    rowOf: (offer: Offer) => rows.value.get(target(choiceOf(offer), single)) ?? 0,
  }
}

/** All that the pages of one batch share. */
export type Desk = ReturnType<typeof layOut>

const key: InjectionKey<Desk> = Symbol('desk')

export function provideDesk(batch: Ref<Batch>, draft: Draft): Desk {
  const desk = layOut(batch, draft)
  provide(key, desk)
  return desk
}

export function useDesk(): Desk {
  const desk = inject(key)
  if (!desk) throw new Error('not within a batch')
  return desk
}
