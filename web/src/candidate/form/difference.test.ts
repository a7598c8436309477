import { expect, test } from 'vitest'
import { differences } from './difference'

const list = (colleges: string) => colleges.split('').map((college) => ({ college, majors: ['01'] }))

test.each([
  ['ABCD', 'ABCD', []],
  ['ABCD', 'XABCD', ['X -→1']],
  ['ABCD', 'ACD', ['B 2→-']],
  ['ABCDE', 'EABCD', ['E 5→1']],
  ['ABCDE', 'BCDEA', ['A 1→5']],
  ['ABC', 'CBA', ['C 3→1']],
  ['AB', 'AAB', ['A -→2']],
  ['AB', '', ['A 1→-', 'B 2→-']],
])('%s to %s', (before, after, expected) => {
  const found = differences(list(before), list(after), false)
  expect(found.map((d) => `${d.choice.college} ${d.before?.row ?? '-'}→${d.after?.row ?? '-'}`)).toEqual(expected)
})

test('other majors are an edit of a group, but another choice where a choice is one major', () => {
  const after = [{ college: 'A', majors: ['02'] }]
  expect(differences(list('A'), after, false)).toMatchObject([{ edited: true, moved: false }])
  expect(differences(list('A'), after, true)).toMatchObject([{ after: { row: 1 } }, { before: { row: 1 } }])
})
