import { expect, test } from 'vitest'
import { Locker } from './locker'

function storage() {
  const held = new Map<string, string>()
  return {
    held,
    getItem: (name: string) => held.get(name) ?? null,
    setItem: (name: string, value: string) => void held.set(name, value),
    removeItem: (name: string) => void held.delete(name),
  }
}

const secret = 'a1'.repeat(40)

test('the next person can neither read nor receive what is kept', () => {
  const [tab, browser] = [storage(), storage()]
  new Locker(secret, tab, browser).put('benke', { college: 'G0558' })
  expect([...browser.held].join()).not.toContain('G0558')
  expect(new Locker('b2'.repeat(40), tab, browser).get('benke')).toBeUndefined()
  expect(new Locker('b2'.repeat(32) + secret.slice(64), tab, browser).get('benke')).toBeUndefined()
  expect(new Locker(secret, storage(), browser).get('benke')).toEqual({ college: 'G0558' })
})

test('two tabs keep their own, and one does not drop the other’s', () => {
  const browser = storage()
  const [first, second] = [new Locker(secret, storage(), browser), new Locker(secret, storage(), browser)]
  first.put('benke', 1)
  second.put('benke', 2)
  expect([first.get('benke'), second.get('benke')]).toEqual([1, 2])
  first.drop('benke')
  expect(new Locker(secret, storage(), browser).get('benke')).toBe(2)
  second.drop('benke')
  expect(browser.held.size).toBe(0)
})
