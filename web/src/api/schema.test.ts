import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

test('the types are those of the contract (if not, run: npm run api)', { timeout: 60_000 }, () => {
  const fresh = execFileSync('node_modules/.bin/openapi-typescript', ['../api/openapi.yaml'], { encoding: 'utf8' })
  expect(readFileSync('src/api/schema.d.ts', 'utf8').trim()).toBe(fresh.trim())
})
