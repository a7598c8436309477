import { onScopeDispose, shallowReactive, watch } from 'vue'
import { asProblem, backOff, type Problem } from '@/api/request'

export interface Loading<Value> {
  /** The latest result. It stays while the next is on its way. */
  value?: Value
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
  const state = shallowReactive<Loading<Value>>({ busy: true, reload: () => void run(0) })
  let latest = 0
  let timer: ReturnType<typeof setTimeout> | undefined

  async function run(attempt: number) {
    const turn = ++latest
    clearTimeout(timer)
    state.busy = true
    try {
      const value = await load(input())
      if (turn === latest) Object.assign(state, { value, problem: undefined, busy: false })
    } catch (error) {
      const problem = asProblem(error)
      if (turn !== latest) return
      Object.assign(state, { problem, busy: false })
      if (problem.passing) timer = setTimeout(() => void run(attempt + 1), backOff(attempt, problem.retryAfter))
    }
  }

  state.reload()
  watch(input, () => {
    clearTimeout(timer)
    if (pause) timer = setTimeout(state.reload, pause)
    else state.reload()
  })
  onScopeDispose(() => {
    latest++
    clearTimeout(timer)
  })
  return state
}
