export type Weakness = 'short' | 'digits' | 'personal' | 'guessable'

export const shortest = 8

// What anyone would try first: runs along the alphabet or the keyboard, and favourite words.
const runs = [
  '01234567890',
  'abcdefghijklmnopqrstuvwxyz',
  'qwertyuiopasdfghjklzxcvbnm',
  '1qaz2wsx3edc4rfv5tgb',
  'qazwsxedcrfvtgb',
  '1q2w3e4r5t6y',
  'a1b2c3d4e5',
  '147258369',
  '!@#$%^&*()',
].flatMap((run) => [run, run.split('').reverse().join('')])
const favourites =
  /p[a@]ssw[o0]rd|iloveyou|woaini|gaokao|zhiyuan|jiayou|bisheng|shangan|qinghua|beida|admin|welcome|nihao|mima|china|love|1314|52[01]|985|211|20[0-3]\d/g

/**
 * Says why a password is too weak, if it is. The server sees only the stretched key, so this is the one rule
 * that lives in the page. `known` holds what classmates know: the ID number, with the birthday in it, and the like.
 */
export function weakness(password: string, known: string[]): Weakness | undefined {
  const text = password.normalize('NFKC').toLowerCase()
  if (Array.from(text).length < shortest) return 'short'
  if (known.some((fact) => borrows(text, fact.toLowerCase()))) return 'personal'
  if (/^\d+$/.test(text)) return 'digits'
  return guesses(text) < 6 ? 'guessable' : undefined
}

function borrows(text: string, fact: string): boolean {
  const piece = 6
  const bare = text.replace(/[^a-z\d]/g, '')
  for (let i = 0; i + piece <= fact.length; i++) {
    if (bare.includes(fact.slice(i, i + piece))) return true
  }
  return false
}

/** Counts the parts that must be guessed: a favourite, a repetition or a run is one, however long. */
function guesses(text: string): number {
  const rest = text.replace(favourites, '\0').replace(/(.+?)\1+/gu, '$1')
  let parts = 0
  for (let i = 0; i < rest.length; parts++) {
    let length = 0
    while (i + length < rest.length && runs.some((run) => run.includes(rest.slice(i, i + length + 1)))) length++
    i += length >= 3 ? length : 1
  }
  return parts
}
