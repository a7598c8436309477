import { shallowRef } from 'vue'
import { asProblem, request, type Call } from '@/api/request'
import type { Me, Site } from '@/api/types'
import { browserShelf, tabShelf } from '@/ui/shelf'
import { Locker } from './locker'
import { idleFor, idleLimit } from './idle'
import { stretch } from './stretch'
import { keepCompany, setPresent, stillPresent } from './tabs'

/** Why the last session is over. */
export type Ending = 'signed_out' | 'ended' | 'idle'

/** One candidate's stay. All that the page knows of them hangs on it, and goes when it ends. */
export class Session {
  readonly locker: Locker
  readonly onEnd: (() => void)[] = []

  constructor(readonly me: Me) {
    this.locker = new Locker(me.locker_key, tabShelf, browserShelf)
  }

  /** Names the candidate in every request, so that none can land in the account of whoever signs in next. */
  async call<Answer>(path: string, call: Call = {}): Promise<Answer> {
    try {
      return await request<Answer>(path, { ...call, headers: { 'X-Candidate': this.me.exam_number } })
    } catch (error) {
      if (asProblem(error).status === 401) this.end('ended')
      throw error
    }
  }

  /** Passwords are salted with it, and the server gives it out only masked. */
  get idNumber() {
    return this.locker.get('id') as string | undefined
  }

  async signOut(why: Ending) {
    // Noted first: should the request fail, the next load finishes the job instead of letting someone in.
    setPresent('')
    this.end(why)
    await request('/session', {
      method: 'DELETE',
      headers: { 'X-Candidate': this.me.exam_number },
      answer: 'text',
    }).catch(asProblem)
  }

  end(why: Ending) {
    if (session.value !== this) return
    for (const close of this.onEnd) close()
    if (this.idNumber) this.locker.drop('id')
    ending.value = why
    session.value = undefined
  }
}

export const site = shallowRef<Site>()
export const session = shallowRef<Session>()
export const ending = shallowRef<Ending>()

/** For pages that are shown only to someone signed in. */
export function useSession(): Session {
  if (!session.value) throw new Error('nobody is signed in')
  return session.value
}

export async function loadSite(): Promise<Site> {
  return (site.value ??= await request<Site>('/site'))
}

export async function keyFor(idNumber: string, password: string): Promise<string> {
  return stretch(await loadSite(), idNumber, password)
}

/** Signs in, activates or resets, with whatever else that takes. */
export async function enter(
  path: '/session' | '/activation' | '/reset',
  idNumber: string,
  password: string,
  proofs: object,
) {
  await request(path, { body: { id_number: idNumber, key: await keyFor(idNumber, password), ...proofs } })
  const next = new Session(await request<Me>('/me'))
  next.locker.put('id', idNumber)
  setPresent(next.locker.label)
  ending.value = undefined
  session.value = next
}

/** Takes up the session that the browser's cookie holds, unless its owner has left or someone is `arriving`. */
export async function resume(arriving: boolean) {
  try {
    const found = new Session(await request<Me>('/me'))
    const present = !arriving && (await stillPresent(found.locker.label))
    session.value = found
    if (!present) await found.signOut('signed_out')
    else if (idleFor() >= idleLimit) await found.signOut('idle')
    else setPresent(found.locker.label)
  } catch (error) {
    if (asProblem(error).status !== 401) throw error
  }
}

keepCompany(
  () => session.value?.locker.label,
  () => session.value?.end('ended'),
)
