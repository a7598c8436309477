<script setup lang="ts">
import { reactive } from 'vue'
import UiDialog from '@/ui/UiDialog.vue'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import type { Api } from '../api'
import { batches } from '../filters'
import { fromField, toField } from '../time'
import { attempt, t } from '../words'
import { startImport } from './jobs'

const props = defineProps<{ batch?: Api['Batch'] }>()
const emit = defineEmits<{ started: [job: Api['Job']] }>()
const settings = props.batch?.settings
const before = {
  code: props.batch?.code ?? '',
  name: props.batch?.name ?? '',
  shape: settings?.shape ?? 'groups',
  counts: settings?.counts ?? 'last-save',
  choices: String(settings?.choices ?? 45),
  majors_per_choice: String(settings?.majors_per_choice ?? 6),
  opens: settings ? toField(settings.opens) : '',
  closes: settings ? toField(settings.closes) : '',
  notice: props.batch?.notice ?? '',
  practice: props.batch?.practice ?? false,
  later_round: settings?.later_round ?? false,
}
const form = reactive({ ...before })

// Only what was edited is sent, so a colleague's change to another setting stands.
async function save() {
  if (!props.batch && batches.value.some((b) => b.code === form.code.trim())) {
    return [t('已有这个代码的批次。', 'A batch has this code already.')]
  }
  const typed = {
    ...form,
    choices: Number(form.choices),
    majors_per_choice: form.shape === 'majors' ? 1 : Number(form.majors_per_choice),
    opens: fromField(form.opens),
    closes: fromField(form.closes),
  }
  const names = (Object.keys(form) as (keyof typeof form)[]).filter(
    (name) => !props.batch || name === 'code' || form[name] !== before[name],
  )
  const file = JSON.stringify({ batches: [Object.fromEntries(names.map((name) => [name, typed[name]]))] })
  return attempt(async () => emit('started', await startImport('batches', new Blob([file]), { name: form.code })))
}
</script>

<template>
  <UiDialog wide :title="batch?.name ?? t('新建批次', 'New batch')">
    <UiForm :submit="t('保存', 'Save')" :action="save">
      <div class="pair">
        <UiField v-model="form.name" :label="t('名称', 'Name')" />
        <UiField v-model="form.code" :label="t('代码', 'Code')" :disabled="!!batch" placeholder="benke" />
        <label class="choice">
          {{ t('志愿模式', 'Shape') }}
          <select v-model="form.shape" class="input" :disabled="!!batch?.plan_version">
            <option value="groups">{{ t('院校专业组', 'College groups') }}</option>
            <option value="majors">{{ t('专业+院校', 'Majors') }}</option>
            <option value="colleges">{{ t('院校+专业', 'Colleges') }}</option>
          </select>
        </label>
        <UiField v-model="form.opens" type="datetime-local" :label="t('开始（北京时间）', 'Opens (Beijing time)')" />
        <UiField v-model="form.closes" type="datetime-local" :label="t('截止（北京时间）', 'Closes (Beijing time)')" />
        <label class="choice">
          {{ t('截止时以何为准', 'What counts') }}
          <select v-model="form.counts" class="input">
            <option value="last-save">{{ t('最后一次保存', 'The last save') }}</option>
            <option value="confirmed">{{ t('已确认的志愿', 'A confirmed form') }}</option>
          </select>
        </label>
        <UiField v-model="form.choices" type="number" :label="t('志愿个数', 'Choices')" />
        <UiField
          v-if="form.shape !== 'majors'"
          v-model="form.majors_per_choice"
          type="number"
          :label="t('每个志愿的专业数', 'Majors a choice')"
        />
        <div class="cluster">
          <label class="check"><input v-model="form.practice" type="checkbox" />{{ t('模拟', 'Practice') }}</label>
          <label class="check"
            ><input v-model="form.later_round" type="checkbox" />{{ t('征集志愿', 'Later round') }}</label
          >
        </div>
      </div>
      <label class="choice">
        {{ t('给考生的通知', 'Notice to candidates') }}
        <textarea v-model="form.notice" class="input" rows="3" />
      </label>
      <p class="soft small">
        {{
          t(
            '控制线等其他设置，请在“导入与任务”里导入批次文件。',
            'For lines and other settings, import a batches file.',
          )
        }}
      </p>
    </UiForm>
  </UiDialog>
</template>
