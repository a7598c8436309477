import { expect, test, vi } from 'vitest'
import type { Batch, Form } from '@/api/types'
import { Draft } from './draft'
import { awaitsConfirming, standing, whatCounts } from './standing'

const later = '2099-01-01T00:00:00Z'
const open = { counts: 'last-save', opens: '2001-01-01T00:00:00Z', closes: later, confirm_closes: later } as Batch
const form = { revision: 2, state: 'saved', saved_at: open.opens, choices: [{ college: '0001' }] } as Form
const draft = () => Draft.open(form, { read: vi.fn(), send: vi.fn() }, undefined, vi.fn())
const saved = draft()

test('a suspended candidate is not told that their form counts', () => {
  expect(whatCounts(open, saved)).toContain('当前有效的是第 2 版')
  expect(whatCounts({ ...open, suspended: true }, saved)).toContain('不计入')
  expect(standing({ ...open, suspended: true }, saved).tone).toBe('warn')
})

test('confirming is asked for only where it is needed and possible', () => {
  const strict: Batch = { ...open, counts: 'confirmed' }
  const batches = [strict, open, { ...strict, sealed: true }, { ...strict, suspended: true }]
  expect(batches.map((batch) => awaitsConfirming(batch, saved.stored))).toEqual([true, false, false, false])
})

test.each([
  ['save', '还没有保存'],
  ['confirm', '还没有确认'],
  ['unconfirm', '还没有取消确认'],
])('a busy site holds up a %s, and the bar says just that', (act, text) => {
  expect(standing(open, Object.assign(draft(), { pending: { act } })).text).toContain(text)
})
