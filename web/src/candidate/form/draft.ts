import { shallowReactive } from 'vue'
import { asProblem, backOff, type Problem } from '@/api/request'
import type { Choice, Form, Response } from '@/api/types'
import { sameChoices } from './choices'

export type Change =
  | { act: 'save'; choices: Choice[] }
  | { act: 'confirm' | 'unconfirm'; revision: number; key: string; phoneCode?: Response }

export interface Server {
  read(): Promise<Form>
  send(base: number, change: Change): Promise<Omit<Form, 'choices'>>
}

/** What outlives the page. */
export interface Kept {
  base: Pick<Form, 'revision' | 'choices'>
  choices: Choice[]
  pending?: Change
  doubts: Change[]
}

/**
 * How long refusals must go on, after a try that got no answer, before that try counts as lost. The server refuses
 * a change that arrived long ago, and by now one still on its way would be refused as the repeats are.
 */
export const lingering = 90_000

function fulfilled(change: Change, form: Form): boolean {
  if (change.act === 'save') return sameChoices(change.choices, form.choices)
  return form.revision === change.revision + 1 && (form.state === 'confirmed') === (change.act === 'confirm')
}

/** A form as it is being edited, and the one place that knows whether it is saved. */
export class Draft {
  /** The form as last heard from the server. */
  stored: Form
  /** The revision that the edits were made from. */
  base: Kept['base']
  choices: Choice[]
  /** The change being delivered. It is repeated until its outcome is known. */
  pending?: Change
  /** Changes that were sent, and neither acknowledged nor refused. */
  doubts: Change[] = []
  sending = false
  refusal?: Problem

  private tries = 0
  private refusedSince?: number
  private timer?: ReturnType<typeof setTimeout>
  private closed = false

  private constructor(
    form: Form,
    private readonly server: Server,
    private readonly store: (kept?: Kept) => void,
  ) {
    this.stored = this.base = form
    this.choices = form.choices
  }

  /** Takes up what was kept, if anything was, and goes on with a save that was under way. */
  static open(form: Form, server: Server, kept: Kept | undefined, store: (kept?: Kept) => void): Draft {
    const draft = shallowReactive(Object.assign(new Draft(form, server, store), kept))
    draft.heard(form)
    void draft.retry()
    return draft
  }

  get edited() {
    return !sameChoices(this.choices, this.base.choices)
  }

  /** Whether another page has saved since these edits were begun. */
  get stale() {
    return !this.unknown && this.base.revision !== this.stored.revision
  }

  get unknown() {
    return this.doubts.length > 0 || !!this.stored.unsettled
  }

  edit(choices: Choice[]) {
    this.choices = choices
    if (!this.unknown) this.refusal = undefined
    this.keep()
  }

  /** Takes the edits as made from the stored revision, once the candidate has seen it. */
  rebase() {
    this.base = this.stored
    this.edit(this.choices)
  }

  /** Resolves after the first try. Further ones follow by themselves. */
  async submit(change: Change) {
    if (this.sending) return
    this.pending = change
    this.refusal = this.refusedSince = undefined
    this.tries = 0
    await this.retry()
  }

  async retry() {
    if (this.sending || !this.waiting()) return
    clearTimeout(this.timer)
    this.sending = true
    const problem = await (this.pending ? this.send(this.pending) : this.refresh())
    this.sending = false
    this.keep()
    if (this.waiting()) this.timer = setTimeout(() => void this.retry(), backOff(this.tries++, problem?.retryAfter))
  }

  /** Takes in a read of the form, unless a save has overtaken it. */
  learn(form: Form) {
    if (form.revision >= this.stored.revision) this.heard(form)
    if (form.unsettled) void this.retry()
  }

  /** Reads the form again, and returns what prevented that, if anything did. */
  async refresh(): Promise<Problem | undefined> {
    try {
      this.learn(await this.server.read())
      return undefined
    } catch (error) {
      return asProblem(error)
    }
  }

  /** Stops all sending. What is kept stays, for this candidate's next session. */
  close() {
    this.closed = true
    clearTimeout(this.timer)
  }

  private waiting() {
    return !this.closed && (!!this.pending || !!this.stored.unsettled)
  }

  private async send(change: Change): Promise<Problem | undefined> {
    const doubts = this.doubts.includes(change) ? this.doubts : [...this.doubts, change]
    const { revision, choices } = change.act === 'save' ? { ...this.base, ...change } : { ...this.stored, ...change }
    this.keep(doubts) // should the page go away before the answer comes
    try {
      const form = { ...(await this.server.send(revision, change)), choices }
      this.pending = this.refusal = undefined
      this.doubts = doubts
      this.heard(form.revision >= this.stored.revision ? form : this.stored)
      return undefined
    } catch (error) {
      const problem = asProblem(error)
      if (!this.pending) return undefined // a read has settled it meanwhile
      if (problem.inDoubt) {
        this.doubts = doubts
        this.refusedSince = undefined
      } else if (problem.status !== 429 && problem.status !== 401) {
        await this.refused(change, problem)
      }
      return problem
    }
  }

  private async refused(change: Change, problem: Problem) {
    // No earlier try with the same wrong password can have got through.
    if (problem.code === 'wrong_password') this.doubts = this.doubts.filter((doubt) => doubt !== change)
    const base = this.base.revision
    const unread = await this.refresh()
    if (!this.pending || this.base.revision !== base) return
    this.refusal = problem
    this.refusedSince ??= Date.now()
    if (!unread && !this.stored.unsettled && Date.now() - this.refusedSince >= lingering) this.doubts = []
    if (this.doubts.length === 0) this.pending = undefined
  }

  private heard(form: Form) {
    this.stored = form
    if (form.unsettled || form.revision === this.base.revision) return
    const saving = this.pending?.act === 'save'
    const ours = this.doubts.some((doubt) => doubt.act === 'save' && fulfilled(doubt, form))
    const untouched = !this.edited && !saving
    // Every try named the older revision, so none that is still on its way can succeed.
    this.doubts = []
    this.refusal = undefined
    if (untouched && !ours) this.choices = form.choices
    const nothingToLose =
      form.revision === 0 || [this.choices, this.base.choices].some((known) => sameChoices(form.choices, known))
    if (ours || nothingToLose) this.base = form
    if (this.pending && (!saving || this.base !== form || fulfilled(this.pending, form))) this.pending = undefined
    this.keep()
  }

  private keep(doubts = this.doubts) {
    if (this.closed) return
    // A confirmation holds the password's key, so it is never stored: after a reload the form tells how it went.
    const pending = this.pending?.act === 'save' ? this.pending : undefined
    const saves = pending ? doubts.filter((doubt) => doubt.act === 'save') : []
    const { revision, choices } = this.base
    this.store(
      this.edited || pending
        ? { base: { revision, choices }, choices: this.choices, pending, doubts: saves }
        : undefined,
    )
  }
}
