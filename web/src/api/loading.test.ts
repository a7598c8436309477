import { expect, test, vi } from 'vitest'
import { effectScope, nextTick, ref } from 'vue'
import { useLoading } from './loading'
import { Problem } from './request'

test('an answer outlives a failed reload, but never stands for another question', async () => {
  const question = ref('first')
  const load = vi.fn((asked: string) => Promise.resolve(`${asked} answer`))
  const loading = effectScope().run(() => useLoading(() => question.value, load))
  const settled = () => vi.waitUntil(() => !loading?.busy, { interval: 1 })
  await settled()

  load.mockRejectedValue(new Problem(403, 'forbidden'))
  loading?.reload()
  await settled()
  expect(loading).toMatchObject({ value: 'first answer', current: 'first answer', problem: { status: 403 } })

  question.value = 'second'
  expect(loading).toMatchObject({ value: 'first answer', current: undefined })
  await expect.poll(() => loading?.value).toBeUndefined()
})

test('a refusal that comes during the pause is not taken for the new question’s', async () => {
  const question = ref('first')
  let refuse = () => {}
  const slow = new Promise<string>((_, reject) => (refuse = () => reject(new Problem(422, 'forged'))))
  const scope = effectScope()
  const loading = scope.run(() =>
    useLoading(
      () => question.value,
      () => slow,
      60_000,
    ),
  )
  question.value = 'second'
  await nextTick()
  refuse()
  await slow.catch(() => nextTick())
  expect(loading?.problem).toBeUndefined()
  expect(loading?.busy).toBe(true)
  scope.stop()
})
