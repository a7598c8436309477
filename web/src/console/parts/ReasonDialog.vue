<script setup lang="ts">
import { ref } from 'vue'
import UiDialog from '@/ui/UiDialog.vue'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import { attempt, t } from '../words'

const props = defineProps<{
  title: string
  submit: string
  wide?: boolean
  act: (reason: string) => Promise<unknown>
}>()
const emit = defineEmits<{ close: [] }>()
const reason = ref('')

const run = () =>
  attempt(async () => {
    await props.act(reason.value)
    emit('close')
  })
</script>

<!-- An action that goes on record with its reason. -->
<template>
  <UiDialog :title :wide @close="emit('close')">
    <UiForm :submit :action="run">
      <slot />
      <UiField
        v-model="reason"
        :label="t('原因', 'Reason')"
        :hint="
          t(
            '永久记入审计记录，请不要写姓名或号码。',
            'Kept in the audit trail for good, so leave out names and numbers.',
          )
        "
        maxlength="200"
      />
    </UiForm>
  </UiDialog>
</template>
