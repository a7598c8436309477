import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Problem } from '@/api/request'
import type { Form } from '@/api/types'
import { sameChoices } from './choices'
import { Draft, lingering, type Change, type Kept } from './draft'

const list = (colleges: string) => colleges.split('').map((college) => ({ college }))
const silence = new Problem(0, 'no_answer')

/** Keeps the API's promises about revisions and repeats. Each fault spoils one request, before or after its effect. */
class Ledger {
  form: Form = { revision: 1, state: 'saved', plan_version: 1, unconfirms: 0, choices: list('A') }
  faults: (Problem | 'answer lost')[] = []
  always?: Problem
  sent = 0
  kept?: string

  read = () => Promise.resolve(this.form)

  send = (base: number, change: Change) => {
    this.sent++
    const fault = this.faults.shift() ?? this.always
    if (fault instanceof Problem) return Promise.reject(fault)
    const choices = change.act === 'save' ? change.choices : this.form.choices
    const state = change.act === 'confirm' ? 'confirmed' : 'saved'
    if (base === this.form.revision) this.form = { ...this.form, revision: base + 1, state, choices }
    const made = this.form.revision === base + 1 && this.form.state === state && sameChoices(choices, this.form.choices)
    if (!made) return Promise.reject(new Problem(409, 'stale_revision'))
    return fault ? Promise.reject(silence) : Promise.resolve(this.form)
  }

  elsewhere(colleges: string) {
    this.form = { ...this.form, revision: this.form.revision + 1, choices: list(colleges) }
  }

  open() {
    const kept = this.kept ? (JSON.parse(this.kept) as Kept) : undefined
    return Draft.open(this.form, this, kept, (next) => (this.kept = JSON.stringify(next)))
  }
}

let ledger: Ledger
let draft: Draft

function save(colleges: string) {
  draft.edit(list(colleges))
  return draft.submit({ act: 'save', choices: draft.choices })
}

function expectSaved(revision: number, colleges: string) {
  expect(ledger.form).toMatchObject({ revision, choices: list(colleges) })
  expect(draft.stored.revision).toBe(revision)
  expect([draft.edited, draft.unknown, draft.stale, draft.pending, draft.refusal, ledger.kept].some(Boolean)).toBe(
    false,
  )
}

beforeEach(() => {
  vi.useFakeTimers()
  ledger = new Ledger()
  draft = ledger.open()
})
afterEach(() => vi.useRealTimers())

test('an unanswered save is repeated, ever more slowly, and makes one revision', async () => {
  ledger.faults = ['answer lost']
  ledger.always = silence
  await save('AB')
  await vi.advanceTimersByTimeAsync(60_000)
  expect([draft.unknown, draft.refusal]).toEqual([true, undefined])
  expect(ledger.sent).toBeGreaterThan(5)
  expect(ledger.sent).toBeLessThan(14)
  ledger.always = undefined
  await vi.runAllTimersAsync()
  expectSaved(2, 'AB')
})

test('a busy server is waited for as long as it asks, with nothing in doubt', async () => {
  ledger.faults = [new Problem(429, 'rate_limited', [], 20_000)]
  await save('AB')
  await vi.advanceTimersByTimeAsync(19_999)
  expect([ledger.sent, draft.unknown]).toEqual([1, false])
  await vi.runAllTimersAsync()
  expectSaved(2, 'AB')
})

test('a first refusal is final', async () => {
  ledger.always = new Problem(403, 'window_closed')
  await save('AB')
  await vi.runAllTimersAsync()
  expect([ledger.sent, draft.unknown, draft.edited, draft.refusal?.code]).toEqual([1, false, true, 'window_closed'])
})

test.each([true, false])('a refusal after silence proves nothing at first (the first try lands: %s)', async (lands) => {
  ledger.faults = [silence]
  ledger.always = new Problem(403, 'window_closed')
  await save('AB')
  await vi.advanceTimersByTimeAsync(lingering - 1)
  expect(draft.unknown).toBe(true)
  if (lands) ledger.elsewhere('AB')
  await vi.runAllTimersAsync()
  if (lands) expectSaved(2, 'AB')
  else expect([draft.unknown, draft.refusal?.code]).toEqual([false, 'window_closed'])
})

test('a newer save follows one’s own unanswered save without a conflict', async () => {
  ledger.faults = ['answer lost']
  await save('AB')
  await save('ABC')
  await vi.runAllTimersAsync()
  expectSaved(3, 'ABC')
})

test('edits made while saving stay unsaved, even back to the old list', async () => {
  const saving = save('AB')
  draft.edit(list('A'))
  await saving
  expect([draft.stored.choices, draft.choices, draft.edited]).toEqual([list('AB'), list('A'), true])
})

test('a reload takes up a save that was on its way', async () => {
  ledger.faults = [silence]
  void save('AB')
  draft.close()
  draft = ledger.open()
  expect(draft.unknown).toBe(true)
  await vi.runAllTimersAsync()
  expectSaved(2, 'AB')
})

test('a stale save overwrites nothing until the candidate chooses', async () => {
  ledger.elsewhere('X')
  await save('AB')
  await vi.runAllTimersAsync()
  expect([draft.stale, draft.choices, ledger.form.choices]).toEqual([true, list('AB'), list('X')])
  draft.rebase()
  await save('AB')
  expectSaved(3, 'AB')
})

test('edits that outlived a purged form start from nothing', () => {
  draft.edit(list('AB'))
  ledger.form = { revision: 0, state: '', plan_version: 0, unconfirms: 0, choices: [] }
  draft = ledger.open()
  expect([draft.stale, draft.base.revision, draft.choices]).toEqual([false, 0, list('AB')])
})

test('a page without edits follows a save made elsewhere', async () => {
  ledger.elsewhere('X')
  await draft.refresh()
  expect(draft.choices).toEqual(list('X'))
  expectSaved(2, 'X')
})

test('a confirmation never moves on to a revision that was not shown, and its key is not kept', async () => {
  ledger.faults = [silence]
  draft.edit(list('AB'))
  await draft.submit({ act: 'confirm', revision: 1, key: 'secret' })
  expect(ledger.kept).not.toContain('secret')
  ledger.elsewhere('X')
  await vi.runAllTimersAsync()
  expect([ledger.form.state, draft.pending]).toEqual(['saved', undefined])
})

test('an unsettled form is read again until it settles', async () => {
  const next = { ...ledger.form, revision: 2, choices: list('X') }
  ledger.form = { ...ledger.form, unsettled: next }
  draft = ledger.open()
  await vi.advanceTimersByTimeAsync(5000)
  expect(draft.unknown).toBe(true)
  ledger.form = next
  await vi.runAllTimersAsync()
  expectSaved(2, 'X')
})
