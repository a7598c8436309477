import { onScopeDispose, shallowReactive, shallowRef, watch } from 'vue'
import { asProblem, backOff, type Problem } from './request'

export interface Loading<Value> {
  /** The latest result. It stays while the next is on its way, but not once another input has failed. */
  value?: Value
  /** The result, if it is for the present input. */
  readonly current?: Value
  problem?: Problem
  busy: boolean
  reload: () => void
}

/**
 * Loads for the current input, and again once that has changed and then rested for `pause` milliseconds.
 * It drops overtaken answers, and waits out an outage.
 */
export function useLoading<Input, Value>(
  input: () => Input,
  load: (input: Input) => Promise<Value>,
  pause = 0,
): Loading<Value> {
  const answered = shallowRef<Input>()
  const state: Loading<Value> = shallowReactive({
    busy: true,
    reload: () => void run(0),
    get current() {
      return answered.value === input() ? state.value : undefined
    },
  })
  let latest = 0
  let timer: ReturnType<typeof setTimeout> | undefined

  async function run(attempt: number) {
    const turn = ++latest
    clearTimeout(timer)
    state.busy = true
    try {
      const asked = input()
      const value = await load(asked)
      if (turn !== latest) return
      answered.value = asked
      Object.assign(state, { value, problem: undefined, busy: false })
    } catch (error) {
      const problem = asProblem(error)
      if (turn !== latest) return
      Object.assign(state, { value: state.current, problem, busy: false })
      if (problem.passing) timer = setTimeout(() => void run(attempt + 1), backOff(attempt, problem.retryAfter))
    }
  }

  state.reload()
  watch(input, () => {
    latest++
    clearTimeout(timer)
    state.busy = true
    if (!state.problem?.passing) state.problem = undefined // it was about the earlier input
    if (pause) timer = setTimeout(state.reload, pause)
    else state.reload()
  })
  onScopeDispose(() => {
    latest++
    clearTimeout(timer)
  })
  return state
}
