<script setup lang="ts">
import UiDialog from '@/ui/UiDialog.vue'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import { useFields } from '../account/fields'
import PasswordField from '../account/PasswordField.vue'
import { usePhoneCode } from '../account/phoneCode'
import PhoneCodeField from '../account/PhoneCodeField.vue'
import { keyFor, site } from '../account/session'
import { t as account } from '../account/text'
import { useDesk } from '../form/desk'
import { t } from './text'

const props = defineProps<{ act: 'confirm' | 'unconfirm'; title: string }>()
const emit = defineEmits<{ close: [] }>()
const { session, draft, path } = useDesk()
const { values, errors, attempt } = useFields(['idNumber', 'password'])
const remembered = (values.idNumber = session.idNumber ?? '')
// The one on screen when the dialog opened, whatever arrives later.
const { revision } = draft.stored
const needsPhone = props.act === 'confirm' && site.value?.code_to_confirm && !!session.me.phone
const { code, send, response } = usePhoneCode(() =>
  session.call(`${path}/phone-code`, { body: { base_revision: revision } }),
)

function submit() {
  return attempt(async () => {
    const key = await keyFor(values.idNumber, values.password)
    await draft.submit({ act: props.act, revision, key, phoneCode: response() })
    if (draft.refusal && !draft.pending) throw draft.refusal
    emit('close')
  })
}
</script>

<template>
  <UiDialog :title @close="emit('close')">
    <slot />
    <UiForm :submit="title" :action="submit">
      <UiField v-if="!remembered" v-model="values.idNumber" :label="account('idNumber')" :error="errors.idNumber" />
      <PasswordField v-model="values.password" :label="t('password')" :error="errors.password" autofocus />
      <PhoneCodeField v-if="needsPhone" v-model="code.answer" :sent="code.id" :send />
    </UiForm>
  </UiDialog>
</template>
