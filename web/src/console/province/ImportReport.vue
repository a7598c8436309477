<script setup lang="ts">
import { computed } from 'vue'
import { say } from '@/ui/language'
import UiNotice from '@/ui/UiNotice.vue'
import type { Api } from '../api'
import { number, t } from '../words'

const props = defineProps<{ report: Api['Report'] }>()
const shown = 200
const verbs = { add: ['新增', 'Added'], change: ['修改', 'Changed'], remove: ['删除', 'Removed'] } as const
const figures = computed(() => [
  [t('读到', 'Rows'), props.report.rows] as const,
  [say(verbs.add), props.report.added] as const,
  [say(verbs.change), props.report.changed] as const,
  [say(verbs.remove), props.report.removed] as const,
  [t('未变', 'Unchanged'), props.report.unchanged] as const,
])
</script>

<template>
  <div v-if="report.errors.length" class="card sheet report" tabindex="0">
    <table>
      <thead>
        <tr>
          <th class="figure">{{ t('行', 'Row') }}</th>
          <th>{{ t('列', 'Column') }}</th>
          <th>{{ t('内容', 'Value') }}</th>
          <th>{{ t('问题', 'Problem') }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(error, i) in report.errors.slice(0, shown)" :key="i">
          <td class="figure">{{ error.row || '' }}</td>
          <td>{{ error.column }}</td>
          <td class="code">{{ error.value }}</td>
          <td class="prose">{{ t(error.message_zh, error.message) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
  <template v-else>
    <p class="report-figures">
      <span v-for="[name, n] in figures" :key="name">
        <span class="soft">{{ name }}</span> <b>{{ number(n) }}</b>
      </span>
    </p>
    <UiNotice v-if="report.invalid_forms" tone="warn">
      {{
        t(
          '{n} 份已保存的志愿因此不再符合规则，会显示为“需处理”。',
          'This puts {n} saved forms against the rules. They show as needing attention.',
          { n: report.invalid_forms },
        )
      }}
    </UiNotice>
    <p v-for="note in report.notes" :key="note" class="soft small" lang="en">{{ note }}</p>
    <div v-if="report.dry_run && report.changes" class="card sheet report" tabindex="0">
      <table>
        <tbody>
          <tr v-for="change in report.changes.slice(0, shown)" :key="change.key">
            <td>
              <span class="tag" :class="change.verb === 'remove' ? 'tone-bad' : 'tone-info'">{{
                say(verbs[change.verb])
              }}</span>
            </td>
            <td>{{ change.key }}</td>
            <td class="prose soft">{{ change.fields?.join('、') }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </template>
</template>

<style>
.card.report {
  max-height: 18rem;
}
.report-figures {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2) var(--space-5);
}
</style>
