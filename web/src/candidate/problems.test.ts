import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { problems, reasons } from './problems'

function sources(pattern: RegExp, ...folders: string[]): string {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`))
    .filter((path) => pattern.test(path) && !/[._]test\./.test(path))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n')
}

const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? '')

test('every code that the server gives a candidate has its words', () => {
  const go = sources(/\.go$/, '../api', '../student', '../internal/filing', '../internal/receipt')
  const codes = captures(go, /(?:Code:|Denial =|Invalid =) "(\w+)"/g)
  const rules = captures(go, /Reason = "(\w+)"/g)
  expect(Math.min(codes.length, rules.length)).toBeGreaterThan(20)
  expect(codes.filter((code) => !problems[code])).toEqual(['not_found', 'method_not_allowed'])
  expect(rules.filter((code) => !reasons[code])).toEqual([])
})

test('both languages of a phrase name the same values', () => {
  const phrases = [...sources(/\.(ts|vue)$/, 'src').matchAll(/\[\s*'([^'\n]*\{\w+\}[^'\n]*)',\s*'([^'\n]*)',?\s*\]/g)]
  const values = (text = '') => captures(text, /\{(\w+)\}/g).sort()
  expect(phrases.length).toBeGreaterThan(50)
  for (const [, chinese, english] of phrases) expect(values(english), chinese).toEqual(values(chinese))
})
