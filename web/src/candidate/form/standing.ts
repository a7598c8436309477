import type { Batch, Form } from '@/api/types'
import type { Icon } from '@/ui/icons'
import { moment } from '@/ui/time'
import type { Tone } from '@/ui/tone'
import { phase } from '../home/phase'
import { explain } from '../problems'
import type { Draft } from './draft'
import { t } from './text'

export const counts = (batch: Batch, { state }: Pick<Form, 'state'>) =>
  !batch.suspended && (state === 'confirmed' || (state === 'saved' && batch.counts === 'last-save'))

/** Whether the saved form counts only once confirmed, and there is still time for that. */
export const awaitsConfirming = (batch: Batch, form: Pick<Form, 'state'>) =>
  form.state === 'saved' && batch.counts === 'confirmed' && !batch.suspended && phase(batch) !== 'closed'

/** Says which revision would go to admission. */
export function whatCounts(batch: Batch, draft: Draft): string {
  const { revision, state, choices } = draft.stored
  let text = t('countsNone')
  if (counts(batch, draft.stored)) text = t('counts', { revision, count: choices.length })
  else if (batch.suspended && choices.length) text = t('countsSuspended')
  else if (state === 'saved') text = t(phase(batch) === 'closed' ? 'countsMissed' : 'countsUnconfirmed', { revision })
  return draft.unknown || draft.sending ? t('countsUnless', { counts: text }) : text
}

const queued = { save: 'queued', confirm: 'confirmQueued', unconfirm: 'unconfirmQueued' } as const

/** Says whether what is on screen is saved. The most pressing truth comes first. */
export function standing(batch: Batch, draft: Draft): { tone: Tone; icon: Icon; text: string } {
  const { revision, state, saved_at } = draft.stored
  if (draft.unknown) return { tone: 'warn', icon: 'wait', text: t('unknown') }
  if (draft.pending && !draft.sending) return { tone: 'warn', icon: 'wait', text: t(queued[draft.pending.act]) }
  if (draft.pending)
    return { tone: 'info', icon: 'wait', text: t(draft.pending.act === 'save' ? 'saving' : 'submitting') }
  if (draft.stale) return { tone: 'bad', icon: 'stop', text: t('stale') }
  if (draft.edited && draft.refusal)
    return { tone: 'bad', icon: 'stop', text: t('refused', { why: explain(draft.refusal) }) }
  if (draft.edited && phase(batch) !== 'open') return { tone: 'bad', icon: 'stop', text: t('tooLate') }
  if (draft.edited) return { tone: 'warn', icon: 'edit', text: t('unsaved') }
  if (!state || !saved_at) return { tone: 'plain', icon: 'info', text: t('blank') }
  const text = t(state, { revision, at: moment(saved_at) })
  if (!counts(batch, draft.stored)) return { tone: 'warn', icon: 'alert', text }
  return { tone: 'good', icon: state === 'confirmed' ? 'lock' : 'check', text }
}
