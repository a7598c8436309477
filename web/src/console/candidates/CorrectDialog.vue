<script setup lang="ts">
import { ref } from 'vue'
import UiNotice from '@/ui/UiNotice.vue'
import { askChange, me, type Api } from '../api'
import ReasonDialog from '../parts/ReasonDialog.vue'
import { t } from '../words'
import FieldInputs from './FieldInputs.vue'

const props = defineProps<{ candidate: Api['Candidate']; path: string }>()
const emit = defineEmits<{ changed: [outcome: Api['Changed']] }>()
const names = me.value?.corrects ?? []
// What is masked starts blank, and stays as it is unless something is typed.
const masked = ['证件号码', '手机号', '体检', '邮寄地址']
const before = Object.fromEntries(names.map((n) => [n, masked.includes(n) ? '' : (props.candidate.fields[n] ?? '')]))
const values = ref({ ...before })

async function correct(reason: string) {
  const fields = Object.fromEntries(Object.entries(values.value).filter(([name, value]) => value !== before[name]))
  if (!Object.keys(fields).length) return
  const body = { base_revision: props.candidate.revision, fields, reason }
  emit('changed', await askChange(`${props.path}/corrections`, body))
}
</script>

<template>
  <ReasonDialog
    :wide="names.length > 1"
    :title="t('更正信息', 'Correct')"
    :submit="t('保存更正', 'Save')"
    :act="correct"
  >
    <div class="pair"><FieldInputs v-model="values" :names :placeholders="candidate.fields" /></div>
    <UiNotice v-if="values['证件号码']" tone="warn">
      {{
        t(
          '更正证件号码后，考生须用新的激活码重新激活。',
          'With a new ID number, the candidate activates again with a new code.',
        )
      }}
    </UiNotice>
  </ReasonDialog>
</template>
