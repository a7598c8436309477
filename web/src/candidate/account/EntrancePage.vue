<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { asProblem, request, type Problem } from '@/api/request'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { explain } from '../problems'
import { useTitle } from '../title'
import { useCaptcha } from './captcha'
import CaptchaField from './CaptchaField.vue'
import { useFields } from './fields'
import NewPassword from './NewPassword.vue'
import PasswordField from './PasswordField.vue'
import { usePhoneCode } from './phoneCode'
import PhoneCodeField from './PhoneCodeField.vue'
import { ending, enter, site } from './session'
import { normalise } from './stretch'
import { t } from './text'
import WaitNotice from './WaitNotice.vue'

const props = defineProps<{ activating: boolean }>()
const router = useRouter()
const title = useTitle(() => t(props.activating ? 'activateTitle' : 'signInTitle'))
const { values, errors, attempt, waiting } = useFields(
  props.activating ? ['idNumber', 'code', 'newPassword', 'again'] : ['idNumber', 'password'],
  { repeatable: true },
)
const id = () => normalise(values.idNumber)
const captcha = useCaptcha(id)
const needsPhone = ref(false)
const { code, send, response } = usePhoneCode(() =>
  captcha.guard((captcha) =>
    request('/activation/phone-code', { body: { id_number: id(), code: values.code, captcha } }),
  ),
)

const signIn = () => captcha.guard((captcha) => enter('/session', id(), values.password, { captcha }))

async function activate(): Promise<void> {
  if (needsPhone.value && !code.id) return send()
  const proofs = { code: values.code, phone_code: response() }
  try {
    await captcha.guard((captcha) => enter('/activation', id(), values.newPassword, { ...proofs, captcha }))
  } catch (error) {
    // Only the server knows whether a phone is on file.
    if (needsPhone.value || asProblem(error).code !== 'phone_code_required') throw error
    needsPhone.value = true
    return send()
  }
  await router.replace('/')
}

function submit() {
  if (!props.activating) return attempt(signIn)
  const unknown = (problem: Problem) => problem.inDoubt && problem.code !== 'gateway_unavailable'
  const word = (problem: Problem) => (unknown(problem) ? t('activationUnknown') : explain(problem))
  return attempt(activate, [id(), normalise(values.code).replaceAll('-', '')], word)
}
</script>

<template>
  <div class="page entrance">
    <section class="entrance-form stack">
      <h1>{{ title }}</h1>
      <UiNotice v-if="ending" :tone="ending === 'signed_out' ? 'info' : 'warn'" role="status">{{ t(ending) }}</UiNotice>
      <UiForm :submit="t(activating ? 'activate' : 'signIn')" :action="submit">
        <UiField v-model="values.idNumber" :label="t('idNumber')" :hint="t('idHint')" :error="errors.idNumber" />
        <template v-if="activating">
          <UiField v-model="values.code" :label="t('code')" :hint="t('codeHint')" :error="errors.code" />
          <NewPassword v-model="values.newPassword" v-model:again="values.again" :errors />
        </template>
        <PasswordField v-else v-model="values.password" :label="t('password')" :error="errors.password" />
        <PhoneCodeField v-if="needsPhone" v-model="code.answer" :sent="code.id" :send />
        <CaptchaField v-model="captcha.answer" :of="captcha" />
        <WaitNotice :of="waiting" />
      </UiForm>
      <p v-if="activating">
        {{ t('activated') }} <RouterLink to="/">{{ t('signIn') }}</RouterLink>
      </p>
      <template v-else>
        <p>
          {{ t('firstTime') }} <RouterLink to="/activate">{{ t('activateLink') }}</RouterLink>
        </p>
        <p v-if="site?.phone_codes">
          <RouterLink to="/reset">{{ t('resetLink') }}</RouterLink>
        </p>
        <p v-else class="soft small">{{ t('forgot') }}</p>
      </template>
    </section>
    <section class="entrance-promises stack">
      <h2>{{ t('tagline') }}</h2>
      <ul class="stack">
        <li><UiIcon name="check" />{{ t('promiseSaved') }}</li>
        <li><UiIcon name="lock" />{{ t('promiseYours') }}</li>
        <li><UiIcon name="shield" />{{ t('promiseProof') }}</li>
      </ul>
    </section>
  </div>
</template>

<style>
.page.entrance {
  display: grid;
  max-width: 920px;
}
.entrance > section {
  padding: var(--space-5) 20px;
}
.entrance-form {
  border: 1px solid var(--line);
  border-radius: 16px 16px 0 0;
  background: var(--surface);
}
.entrance-promises {
  border-radius: 0 0 16px 16px;
  background: linear-gradient(160deg, var(--brand), var(--brand-deep)) var(--brand-deep);
  color: #fff;
}
.entrance-promises li {
  display: flex;
  gap: var(--space-3);
  font-size: var(--text-m);
}
.entrance-promises .icon {
  margin-top: 2px;
  color: var(--accent);
}
@media (min-width: 720px) {
  .page.entrance {
    grid-template-columns: 1fr 1fr;
    padding-top: 8vh;
  }
  .entrance > section {
    padding: var(--space-6);
  }
  .entrance-form {
    border-radius: 0 16px 16px 0;
  }
  .entrance-promises {
    order: -1;
    align-content: center;
    gap: 32px;
    border-radius: 16px 0 0 16px;
  }
  .entrance-promises h2 {
    max-width: 7.2em;
    font-size: 2rem;
    line-height: 1.35;
  }
  :lang(en) .entrance-promises h2 {
    max-width: none;
  }
}
</style>
