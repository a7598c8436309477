import { expect, test, vi } from 'vitest'
import { effectScope, ref } from 'vue'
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
