import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { totp } from './account/totp'
import { problems } from './words'

test('every code that the console gives has its words', () => {
  const go = readdirSync('../admin/console')
    .filter((name) => !name.endsWith('_test.go'))
    .map((name) => readFileSync(`../admin/console/${name}`, 'utf8'))
  const codes = [...go.join().matchAll(/(?:Code|"code"): "(\w+)"/g)].map((match) => match[1] ?? '')
  expect(codes.length).toBeGreaterThan(10)
  expect(codes.filter((code) => !problems[code])).toEqual([])
})

test('the types are those of the contract (if not, run: npm run api:console)', { timeout: 60_000 }, () => {
  const fresh = execFileSync('node_modules/.bin/openapi-typescript', ['../api/console.yaml'], { encoding: 'utf8' })
  expect(readFileSync('src/console/schema.d.ts', 'utf8').trim()).toBe(fresh.trim())
})

test('TOTP gives the codes of RFC 6238', async () => {
  expect(await totp('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', 59_000)).toBe('287082')
})
