<script setup lang="ts">
import { ref } from 'vue'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import UiNotice from '@/ui/UiNotice.vue'
import BackLink from '../BackLink.vue'
import { explain } from '../problems'
import { useTitle } from '../title'
import { useFields } from './fields'
import NewPassword from './NewPassword.vue'
import PasswordField from './PasswordField.vue'
import { keyFor, useSession } from './session'
import { normalise } from './stretch'
import { t } from './text'
import WaitNotice from './WaitNotice.vue'

const session = useSession()
const title = useTitle(() => t('changePassword'))
const { values, errors, attempt, waiting } = useFields(['idNumber', 'currentPassword', 'newPassword', 'again'])
const remembered = (values.idNumber = session.idNumber ?? '')
const done = ref(false)

function submit() {
  const id = normalise(values.idNumber)
  const change = async () => {
    const body = { key: await keyFor(id, values.currentPassword), new_key: await keyFor(id, values.newPassword) }
    await session.call('/password', { method: 'PUT', body })
    done.value = true
  }
  return attempt(change, [id, session.me.exam_number], (p) => (p.inDoubt ? t('changeUnknown') : explain(p)))
}
</script>

<template>
  <div class="page narrow stack">
    <BackLink />
    <div class="card stack">
      <h1>{{ title }}</h1>
      <UiNotice v-if="done" tone="good" role="alert">{{ t('changed') }}</UiNotice>
      <UiForm v-else :submit="t('changePassword')" :action="submit">
        <UiField v-if="!remembered" v-model="values.idNumber" :label="t('idNumber')" :error="errors.idNumber" />
        <PasswordField v-model="values.currentPassword" :label="t('currentPassword')" :error="errors.currentPassword" />
        <NewPassword v-model="values.newPassword" v-model:again="values.again" :errors />
        <WaitNotice :of="waiting" />
      </UiForm>
    </div>
  </div>
</template>
