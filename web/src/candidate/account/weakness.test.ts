import { expect, test } from 'vitest'
import { weakness } from './weakness'

const known = ['99010120090315123X', '27990101150042']

test.each([
  ['k7#pq', 'short'],
  ['𠮷𠮷山水', 'short'],
  ['83920571846', 'digits'],
  ['li20090315', 'personal'],
  ['wang2009-03-15', 'personal'],
  ['Zq１５１２３ｘ!!', 'personal'],
  ['abc150042def', 'personal'],
  ['Password123', 'guessable'],
  ['woaini1314', 'guessable'],
  ['Aa123456', 'guessable'],
  ['1qaz2wsx', 'guessable'],
  ['qwertyuiop', 'guessable'],
  ['abababababab', 'guessable'],
  ['Gaokao2027!', 'guessable'],
  ['a987654321', 'guessable'],
  ['lantern river 48', undefined],
  ['tK8vm2Qx', undefined],
  ['窗外有三棵银杏树', undefined],
])('%s is %s', (password, verdict) => {
  expect(weakness(password, known)).toBe(verdict)
})
