import { reactive } from 'vue'
import { asProblem, Problem, request } from '@/api/request'
import type { Response } from '@/api/types'
import { language } from '@/ui/language'

export type Captcha = ReturnType<typeof useCaptcha>

/** The captcha of a form that names an ID number. It has no `id` until the server has asked for one. */
export function useCaptcha(idNumber: () => string) {
  const captcha = reactive({ id: '', media: '', answer: '', spoken: false, renew, guard })

  async function renew(spoken: boolean) {
    const body = { id_number: idNumber(), spoken: spoken ? language.value.slice(0, 2) : undefined }
    Object.assign(captcha, await request<{ id: string; media: string }>('/captcha', { body }), { answer: '', spoken })
  }

  /** Sends a request with the answer, if one is due, and replaces a captcha that the request has spent. */
  async function guard<Answer>(send: (response?: Response) => Promise<Answer>): Promise<Answer> {
    const response: Response | undefined = captcha.id ? { id: captcha.id, answer: captcha.answer } : undefined
    if (response && !response.answer.trim()) throw new Problem(401, 'captcha_required')
    try {
      const answer = await send(response)
      captcha.id = ''
      return answer
    } catch (error) {
      const { code, passing } = asProblem(error)
      if (code === 'captcha_required' || (response && !passing)) await renew(captcha.spoken)
      throw code === 'captcha_required' && response ? new Problem(401, 'captcha_wrong') : error
    }
  }

  return captcha
}
