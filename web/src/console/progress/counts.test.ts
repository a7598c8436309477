import { expect, test } from 'vitest'
import type { Api } from '../api'
import { standing } from './counts'

const batch = { outstanding: ['not_activated', 'not_saved', 'attention'] } as Api['Batch']

test('one who has not filed keeps a province under 100%', () => {
  expect(standing({ saved: 999_999, not_saved: 1 }, batch).share).toBe(99.9)
})

test('the unknown are neither done nor outstanding, and those with nothing to file are not due', () => {
  const counts = { saved: 2, unknown: 1, attention: 1, nothing_to_file: 6 }
  expect(standing(counts, batch)).toEqual({ all: 10, due: 4, outstanding: 1, done: 2, share: 50 })
})
