<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { moment } from '@/ui/time'
import UiDialog from '@/ui/UiDialog.vue'
import UiField from '@/ui/UiField.vue'
import UiFile from '@/ui/UiFile.vue'
import UiNotice from '@/ui/UiNotice.vue'
import type { Api } from '../api'
import { loadBatches, useAnswer, useFilters } from '../filters'
import BatchPicker from '../parts/BatchPicker.vue'
import LoadState from '../parts/LoadState.vue'
import { attempt, results, resultTone, t, word } from '../words'
import { jobKinds, startImport } from './jobs'
import JobView from './JobView.vue'

const { batch, text } = useFilters()
const chosenKind = text('kind')
const kind = computed(() => chosenKind.value || 'candidates')
const kinds = computed(() => ({
  candidates: t('考生名册', 'Candidates'),
  plan: t('招生计划及更正', 'Plan and corrections'),
  round: t('征集志愿名单', 'Later round'),
  staff: t('工作人员名单', 'Staff'),
  batches: t('批次文件', 'Batches'),
}))
const forBatch = computed(() => ['plan', 'round'].includes(kind.value))
const file = shallowRef<File>()
const pasted = ref('')
const replace = ref(false)
const sheet = ref('')
const where = ref('')
const job = shallowRef<Api['Job']>()
const approved = ref(false)
const sending = ref(false)
const faults = ref<string[]>([])
const jobs = useAnswer<Api['JobList']>(() => '/jobs', { every: 5000 })
const opened = shallowRef<Api['Job']>()

// Only what has just been previewed can be imported.
watch([kind, () => batch.value?.code, () => file.value, pasted, replace, sheet, where], () => {
  job.value = undefined
  approved.value = false
})
watch(pasted, (text) => text && (file.value = undefined))

async function start(preview: boolean) {
  approved.value = false
  sending.value = true
  faults.value = await attempt(async () => {
    job.value = await startImport(kind.value, file.value ?? new Blob([pasted.value]), {
      name: file.value?.name,
      batch: forBatch.value && batch.value?.code,
      preview,
      replace: replace.value,
      sheet: sheet.value.trim(),
      where: where.value.trim(),
    })
  })
  sending.value = false
}

async function ended({ kind, status }: Api['Job']) {
  approved.value = status === 'done' && kind.startsWith('preview')
  jobs.reload()
  await attempt(loadBatches)
}
</script>

<template>
  <h1>{{ t('导入与任务', 'Imports and jobs') }}</h1>
  <section class="card stack">
    <div class="filters">
      <div class="segments">
        <button v-for="(name, code) in kinds" :key="code" :aria-pressed="kind === code" @click="chosenKind = code">
          {{ name }}
        </button>
      </div>
      <BatchPicker v-if="forBatch" />
    </div>
    <UiFile
      v-model="pasted"
      :choose="t('选择文件', 'Choose a file')"
      :paste="t('或粘贴表头和要更正的几行', 'Or paste the header and the rows to correct')"
      accept=".xlsx,.xls,.csv,.dbf,.txt,.yaml,.yml"
      @file="((file = $event), (pasted = ''))"
    />
    <details>
      <summary class="soft">{{ t('更多选项', 'More options') }}</summary>
      <div class="pair">
        <UiField v-model="sheet" :label="t('工作表名称', 'Sheet')" />
        <UiField v-model="where" :label="t('只取符合条件的行', 'Only rows where')" placeholder="批次=本科批" />
        <label class="check">
          <input v-model="replace" type="checkbox" />{{
            t('以文件为准，删除文件里没有的', 'Remove what the file lacks')
          }}
        </label>
      </div>
    </details>
    <UiNotice v-for="fault in faults" :key="fault" tone="bad">{{ fault }}</UiNotice>
    <JobView v-if="job" :key="job.id" :started="job" @ended="ended" />
    <div class="cluster">
      <button
        class="button"
        :class="{ primary: !approved }"
        :disabled="sending || !(file || pasted)"
        @click="start(true)"
      >
        {{ t('检查并预览', 'Check and preview') }}
      </button>
      <button v-if="approved" class="button" :class="replace ? 'danger' : 'primary'" @click="start(false)">
        {{ t('确认导入', 'Import') }}
      </button>
    </div>
  </section>
  <LoadState :of="jobs" />
  <div v-if="jobs.value?.jobs.length" class="card sheet">
    <h2>{{ t('最近 24 小时的任务', 'Jobs of the last 24 hours') }}</h2>
    <table class="records">
      <tbody>
        <tr v-for="past in jobs.value.jobs" :key="past.id">
          <td class="soft">{{ moment(past.started_at) }}</td>
          <td>{{ word(jobKinds, past.kind) }}</td>
          <td class="prose">{{ past.subject }}</td>
          <td>{{ past.operator }}</td>
          <td>
            <span class="tag" :class="`tone-${resultTone(past.status)}`">{{ word(results, past.status) }}</span>
          </td>
          <td class="figure">
            <button class="button compact quiet" @click="opened = past">{{ t('详情', 'Details') }}</button>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <UiDialog v-if="opened" wide :title="word(jobKinds, opened.kind)" @close="opened = undefined">
    <JobView :started="opened" />
  </UiDialog>
</template>
