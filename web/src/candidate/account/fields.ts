import { reactive, shallowRef, watch } from 'vue'
import { asProblem, type Problem } from '@/api/request'
import { language } from '@/ui/language'
import { explain } from '../problems'
import { loadStretcher } from './stretch'
import { t } from './text'
import { useWaiting } from './waiting'
import { weakness } from './weakness'

type Field = 'idNumber' | 'code' | 'password' | 'currentPassword' | 'newPassword' | 'again'

/** The fields of a form that asks for a password, and what is wrong with each. */
export function useFields(asked: Field[], { repeatable = false } = {}) {
  const { waiting, patiently } = useWaiting()
  const values = reactive({ idNumber: '', code: '', password: '', currentPassword: '', newPassword: '', again: '' })
  const errors = shallowRef<Partial<Record<Field, string>>>({})
  watch(language, () => (errors.value = {}))
  loadStretcher().catch(() => undefined) // the failure is reported when the password is stretched

  function check(known: string[]) {
    const found: typeof errors.value = {}
    for (const field of asked) {
      if (!values[field].trim())
        found[field] = field === 'again' ? t('missingAgain') : t('missing', { field: t(field) })
    }
    if (asked.includes('newPassword')) {
      const weak = weakness(values.newPassword, known)
      if (weak) found.newPassword ??= t(weak)
      if (values.again !== values.newPassword) found.again = t('mismatch')
    }
    errors.value = found
    return Object.values(found)
  }

  /** Runs the action if the fields are in order, and returns what went wrong. `known` must not be in a new password. */
  async function attempt(action: () => Promise<void>, known: string[] = [], word: (p: Problem) => string = explain) {
    const faults = check(known)
    if (faults.length) return faults
    try {
      await patiently(action, repeatable)
      return []
    } catch (error) {
      return [word(asProblem(error))]
    }
  }

  return { values, errors, attempt, waiting }
}
