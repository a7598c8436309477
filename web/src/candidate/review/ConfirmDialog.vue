<script setup lang="ts">
import UiDialog from '@/ui/UiDialog.vue'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import { useFields } from '../account/fields'
import PasswordField from '../account/PasswordField.vue'
import { keyFor } from '../account/session'
import { t as account } from '../account/text'
import { useDesk } from '../form/desk'
import { t } from './text'

const props = defineProps<{ act: 'confirm' | 'unconfirm'; title: string }>()
const emit = defineEmits<{ close: [] }>()
const { session, draft } = useDesk()
const { values, errors, attempt } = useFields(['idNumber', 'password'])
const remembered = (values.idNumber = session.idNumber ?? '')
// The one on screen when the dialog opened, whatever arrives later.
const { revision } = draft.stored

function submit() {
  return attempt(async () => {
    await draft.submit({ act: props.act, revision, key: await keyFor(values.idNumber, values.password) })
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
    </UiForm>
  </UiDialog>
</template>
