import { reactive } from 'vue'
import type { Response } from '@/api/types'

/** A code that `ask` has the server send to the phone on file. */
export function usePhoneCode(ask: () => Promise<{ id: string }>) {
  const code = reactive({ id: '', answer: '' })
  return {
    code,
    send: async () => void Object.assign(code, await ask(), { answer: '' }),
    response: (): Response | undefined => (code.id && code.answer.trim() ? { ...code } : undefined),
  }
}
