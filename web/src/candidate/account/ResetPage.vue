<script setup lang="ts">
import { useRouter } from 'vue-router'
import { request } from '@/api/request'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import { explain } from '../problems'
import { useTitle } from '../title'
import { useCaptcha } from './captcha'
import CaptchaField from './CaptchaField.vue'
import { useFields } from './fields'
import NewPassword from './NewPassword.vue'
import { usePhoneCode } from './phoneCode'
import PhoneCodeField from './PhoneCodeField.vue'
import { enter, site } from './session'
import { normalise } from './stretch'
import { t } from './text'
import WaitNotice from './WaitNotice.vue'

const router = useRouter()
const title = useTitle(() => t('resetTitle'))
const { values: who, errors: whoErrors, attempt: ask, waiting: waitingToAsk } = useFields(['idNumber'])
const { values, errors, attempt, waiting } = useFields(['newPassword', 'again'])
const id = () => normalise(who.idNumber)
const captcha = useCaptcha(id)
const { code, send } = usePhoneCode(() =>
  captcha.guard((response) => request('/reset/phone-code', { body: { id_number: id(), captcha: response } })),
)

// Every code needs a captcha, so the first step only brings one.
const next = () => ask(captcha.id ? send : () => captcha.renew(false))

function reset() {
  const action = async () => {
    await enter('/reset', id(), values.newPassword, { phone_code: { ...code } })
    await router.replace('/')
  }
  return attempt(action, [id()], (problem) => (problem.inDoubt ? t('changeUnknown') : explain(problem)))
}
</script>

<template>
  <div class="page narrow">
    <div class="card stack">
      <h1>{{ title }}</h1>
      <template v-if="site?.phone_codes"
        ><UiForm v-if="!code.id" :submit="t(captcha.id ? 'sendCode' : 'next')" :action="next">
          <UiField v-model="who.idNumber" :label="t('idNumber')" :hint="t('idHint')" :error="whoErrors.idNumber" />
          <CaptchaField v-model="captcha.answer" :of="captcha" />
          <WaitNotice :of="waitingToAsk" />
        </UiForm>
        <UiForm v-else :submit="t('reset')" :action="reset">
          <PhoneCodeField v-model="code.answer" :sent="code.id" :send perhaps />
          <CaptchaField v-model="captcha.answer" :of="captcha" />
          <NewPassword v-model="values.newPassword" v-model:again="values.again" :errors />
          <WaitNotice :of="waiting" /> </UiForm
      ></template>
      <p class="soft small">{{ t('forgot') }}</p>
      <p>
        <RouterLink to="/">{{ t('signIn') }}</RouterLink>
      </p>
    </div>
  </div>
</template>
