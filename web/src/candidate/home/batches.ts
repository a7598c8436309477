import { shallowReactive } from 'vue'
import { asProblem } from '@/api/request'
import type { Batch, BatchList, Form, Revised } from '@/api/types'
import { useSession, type Session } from '../account/session'
import { setClock } from '@/ui/clock'
import { Draft, type Kept, type Server } from '../form/draft'

/** A candidate's batches and the drafts of their forms. A draft goes on saving whichever page is shown. */
export class Batches {
  list: Batch[] = []
  readonly drafts = shallowReactive(new Map<string, Draft>())
  private loaded = 0

  constructor(private readonly session: Session) {}

  get unsaved() {
    return this.list.filter(({ code }) => this.drafts.get(code)?.edited || this.drafts.get(code)?.pending)
  }

  get delivering() {
    return [...this.drafts.values()].some((draft) => draft.pending)
  }

  async load() {
    const asked = (this.loaded = Date.now())
    const answer = await this.session.call<BatchList>('/batches')
    setClock(answer.now, asked)
    for (const { code, form } of answer.batches) {
      const draft = this.drafts.get(code)
      if (draft) draft.learn(form)
      else this.drafts.set(code, this.open(code, form))
    }
    return (this.list = answer.batches)
  }

  /** Catches up after the page was away, or offline. */
  wake() {
    for (const draft of this.drafts.values()) void draft.retry()
    if (Math.abs(Date.now() - this.loaded) > 5000) this.load().catch(asProblem)
  }

  private open(code: string, form: Form): Draft {
    const { session } = this
    const path = `/forms/${code}`
    const server: Server = {
      read: () => session.call<Form>(path),
      send: (base_revision, change) =>
        change.act === 'save'
          ? session.call<Revised>(path, { method: 'PUT', body: { base_revision, choices: change.choices } })
          : session.call<Revised>(`${path}/${change.act}`, {
              body: { base_revision, key: change.key, phone_code: change.phoneCode },
            }),
    }
    const draft = Draft.open(form, server, session.locker.get(path) as Kept | undefined, (kept) =>
      kept ? session.locker.put(path, kept) : session.locker.drop(path),
    )
    session.onEnd.push(() => draft.close())
    return draft
  }
}

const bySession = new WeakMap<Session, Batches>()

export function useBatches(): Batches {
  const session = useSession()
  const batches = bySession.get(session) ?? start(session)
  bySession.set(session, batches)
  return batches
}

function start(session: Session): Batches {
  const batches = shallowReactive(new Batches(session))
  const wake = () => {
    if (!document.hidden) batches.wake()
  }
  const warn = (event: Event) => {
    // The older way of asking, which every supported browser knows.
    if (batches.unsaved.length) Object.assign(event, { returnValue: 'unsaved' })
  }
  for (const [event, listener] of Object.entries({ online: wake, visibilitychange: wake, beforeunload: warn })) {
    addEventListener(event, listener)
    session.onEnd.push(() => removeEventListener(event, listener))
  }
  return batches
}
