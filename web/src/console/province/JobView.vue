<script setup lang="ts">
import { onScopeDispose, shallowRef } from 'vue'
import { asProblem } from '@/api/request'
import { say } from '@/ui/language'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { ask, type Api } from '../api'
import { number, t, word } from '../words'
import ImportReport from './ImportReport.vue'
import { fileNames, steps } from './jobs'

const props = defineProps<{ started: Api['Job'] }>()
const emit = defineEmits<{ ended: [job: Api['Job']] }>()
const job = shallowRef<Api['Job']>({ ...props.started, status: 'running' })
const lost = shallowRef(false)
let watching = true

/** Any other failure may pass, so the page asks again. */
function unanswered(error: unknown): Api['Job'] {
  lost.value = asProblem(error).status === 404
  return lost.value ? { ...job.value, status: 'interrupted' } : job.value
}

async function follow() {
  for (let pause = 150; watching; pause = Math.min(2 * pause, 1000)) {
    const now = await ask<Api['Job']>(`/jobs/${job.value.id}`, { unattended: true }).catch(unanswered)
    job.value = now
    if (now.status !== 'running') {
      emit('ended', now)
      return
    }
    await new Promise((resume) => setTimeout(resume, pause))
  }
}
void follow()
onScopeDispose(() => (watching = false))
</script>

<template>
  <div v-if="job.status === 'running'" class="stack tight" role="status">
    <p>
      <UiIcon name="wait" /> {{ say(steps[job.step ?? ''] ?? ['正在处理', job.step ?? 'Working']) }}
      <template v-if="job.total">{{ Math.floor((100 * job.done) / job.total) }}%</template>
    </p>
    <progress class="job-progress" :max="job.total || undefined" :value="job.total ? job.done : undefined" />
    <p class="soft small">
      {{ t('任务在服务器上运行，关闭页面不会中断。', 'It runs on the server, and goes on if you leave.') }}
    </p>
  </div>
  <UiNotice v-else-if="lost" tone="warn">
    {{
      t(
        '服务器上已找不到这个任务，请在审计记录中查看它的结果。',
        'The server no longer has this job. The audit record shows how it ended.',
      )
    }}
  </UiNotice>
  <template v-else>
    <UiNotice v-if="job.status === 'done'" tone="good" role="status">
      {{
        job.kind.startsWith('preview')
          ? t('检查通过，还没有做任何改动。', 'It passes. Nothing has been changed yet.')
          : t('已完成。', 'Done.')
      }}
      <template v-if="job.facts?.seal">{{ t('第 {n} 次封存。', 'Seal {n}. ', { n: job.facts.seal }) }}</template>
      <template v-if="job.facts?.candidates !== undefined">
        {{ t('涉及 {n} 名考生。', '{n} candidates.', { n: number(job.facts.candidates) }) }}
      </template>
      <p v-if="job.facts?.digest" class="code">SHA-256 {{ job.facts.digest }}</p>
    </UiNotice>
    <UiNotice v-else-if="job.status === 'refused'" tone="bad">
      {{
        t('有 {n} 处错误，没有做任何改动。', '{n} errors. Nothing was changed.', { n: job.report?.error_count ?? 0 })
      }}
    </UiNotice>
    <UiNotice
      v-else
      tone="bad"
      :title="t('任务没有完成，可以再运行一次。', 'The job did not finish. It can be run again.')"
    >
      {{ job.error }}
    </UiNotice>
    <ImportReport v-if="job.report" :report="job.report" />
    <div v-if="job.files" class="cluster">
      <a
        v-for="name in job.files"
        :key="name"
        class="button compact tinted"
        :href="`/api/v1/console/jobs/${job.id}/files/${encodeURIComponent(name)}`"
        download
      >
        <UiIcon name="download" />
        {{ word(fileNames, name) }}
      </a>
      <span class="soft small">{{ t('文件保留 24 小时。', 'Files are kept for 24 hours.') }}</span>
    </div>
  </template>
</template>

<style>
.job-progress {
  width: 100%;
  accent-color: var(--brand);
}
</style>
