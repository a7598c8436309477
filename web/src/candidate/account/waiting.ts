import { onScopeDispose, shallowRef } from 'vue'
import { asProblem, backOff, type Problem } from '@/api/request'

export interface Wait {
  problem: Problem
  seconds: number
}

/** Sends a form again while the site is too busy for it, and says so meanwhile. */
export function useWaiting() {
  const waiting = shallowRef<Wait>()
  let timer: ReturnType<typeof setTimeout> | undefined
  let left = false
  onScopeDispose(() => {
    left = true
    clearTimeout(timer)
  })

  /** An action that is not `repeatable` is sent again only if it certainly did nothing. */
  async function patiently(action: () => Promise<void>, repeatable: boolean) {
    for (let attempt = 0; ; attempt++) {
      try {
        await action()
        return
      } catch (error) {
        const problem = asProblem(error)
        const busy = problem.status === 429 || (repeatable && problem.status === 503)
        if (left || !busy || /^(phone_code|gateway)/.test(problem.code)) throw problem
        const pause = backOff(attempt, problem.retryAfter)
        waiting.value = { problem, seconds: Math.ceil(pause / 1000) }
        await new Promise((resolve) => (timer = setTimeout(resolve, pause)))
      } finally {
        waiting.value = undefined
      }
    }
  }

  return { waiting, patiently }
}
