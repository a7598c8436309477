<script setup lang="ts">
import { ref } from 'vue'
import { RouterLink } from 'vue-router'
import { say, type Phrase } from '@/ui/language'
import { moment } from '@/ui/time'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { ask, type Api } from '../api'
import { useFilters, usePages } from '../filters'
import LoadState from '../parts/LoadState.vue'
import PageTurner from '../parts/PageTurner.vue'
import { actions, attempt, results, resultTone, t, word } from '../words'

const { text } = useFilters()
const q = text('q')
const operator = text('operator')
const action = text('action')
const day = text('day')
const { loading: audit, trail } = usePages<Api['Audit']>(
  () => '/audit',
  () => ({
    q: q.value,
    operator: operator.value,
    action: action.value,
    from: day.value && `${day.value}T00:00:00+08:00`,
    to: day.value && `${day.value}T23:59:59.999999+08:00`,
  }),
  { cursor: 'before' },
)
const checked = ref<Api['AuditCheck']>()
const faults = ref<string[]>([])

const checking = ref(false)
async function check() {
  checking.value = true
  checked.value = undefined
  faults.value = await attempt(async () => {
    checked.value = await ask('/audit/check', { method: 'POST', patience: 600_000 })
  })
  checking.value = false
}

const details: Record<string, Phrase> = {
  reason: ['原因', 'reason'],
  fields: ['字段', 'fields'],
  address: ['地址', 'address'],
  file: ['文件', 'file'],
  rows: ['行数', 'rows'],
  added: ['新增', 'added'],
  changed: ['修改', 'changed'],
  removed: ['删除', 'removed'],
  unchanged: ['未变', 'unchanged'],
  candidates: ['人数', 'candidates'],
  until: ['延至', 'until'],
  district: ['区县', 'district'],
  turned_away: ['保存未成功的时段', 'turned away'],
  from: ['从', 'from'],
  to: ['到', 'to'],
  seats: ['计划数', 'seats'],
  seal: ['封存次序', 'seal'],
  manifest: ['清单摘要', 'manifest'],
  files: ['文件', 'files'],
  job: ['任务', 'job'],
  login: ['账号', 'login'],
  name: ['姓名', 'name'],
  role: ['角色', 'role'],
  scope: ['范围', 'scope'],
}

function spell(value: unknown, separator = ' '): string {
  if (typeof value === 'string')
    return /^\d{4}-\d\d-\d\dT/.test(value) && Date.parse(value) ? moment(value, 'full') : value
  if (Array.isArray(value)) return value.map((item) => spell(item)).join(', ')
  if (!value || typeof value !== 'object') return JSON.stringify(value)
  return Object.entries(value)
    .filter(([name, part]) => part && name !== 'sha256')
    .map(([name, part]) => `${word(details, name)} ${spell(part)}`)
    .join(separator)
}

/** A record that was tampered with may hold anything. */
function describe(detail: string) {
  try {
    return spell(JSON.parse(detail) ?? '', ' · ')
  } catch {
    return detail
  }
}
</script>

<template>
  <div class="page-head">
    <h1>{{ t('审计记录', 'Audit trail') }}</h1>
    <div class="cluster">
      <RouterLink v-if="/^\w{10,}$/.test(q)" class="button compact" :to="`/candidates/${q}/timeline`">
        {{ t('这名考生的时间线', 'This candidate’s timeline') }}
      </RouterLink>
      <button class="button compact" :disabled="checking" @click="check">
        <UiIcon :name="checking ? 'wait' : 'shield'" />{{ t('校验全部记录', 'Check every record') }}
      </button>
    </div>
  </div>
  <UiNotice v-for="fault in faults" :key="fault" tone="bad">{{ fault }}</UiNotice>
  <UiNotice v-if="checked?.intact" tone="good" role="status">
    {{
      t(
        '全部 {number} 条记录完好。请另行记下末条校验值，日后可证明记录没有被截短：{mac}',
        'All {number} records are intact. Note the last MAC elsewhere, to show later that none was cut off: {mac}',
        { number: checked.number, mac: checked.mac },
      )
    }}
  </UiNotice>
  <UiNotice v-else-if="checked" tone="bad">
    {{
      t('第 {n} 条之后的记录被改动或删除过。', 'What follows record {n} was altered or removed.', { n: checked.number })
    }}
  </UiNotice>
  <div class="filters" role="search">
    <input
      v-model="q"
      class="input compact"
      type="search"
      :aria-label="t('搜索', 'Search')"
      :placeholder="t('考生号、批次或原因', 'Number, batch, reason')"
    />
    <input
      v-model="operator"
      class="input compact"
      type="search"
      :aria-label="t('操作人', 'By')"
      :placeholder="t('操作人', 'By')"
    />
    <select v-model="action" class="input compact" :aria-label="t('操作', 'Action')">
      <option value="">{{ t('全部操作', 'Every action') }}</option>
      <option v-for="(name, code) in actions" :key="code" :value="code">{{ say(name) }}</option>
    </select>
    <input v-model="day" class="input compact" type="date" :aria-label="t('日期', 'Day')" />
  </div>
  <LoadState :of="audit" />
  <template v-if="audit.value">
    <div class="card sheet" :aria-busy="audit.busy">
      <table v-if="audit.value.records.length" class="records">
        <thead>
          <tr>
            <th class="figure">#</th>
            <th>{{ t('北京时间', 'Beijing time') }}</th>
            <th>{{ t('操作人', 'By') }}</th>
            <th>{{ t('操作', 'Action') }}</th>
            <th>{{ t('对象', 'Subject') }}</th>
            <th>{{ t('结果', 'Result') }}</th>
            <th>{{ t('详情', 'Detail') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="record in audit.value.records" :key="record.number">
            <td class="figure soft">{{ record.number }}</td>
            <td class="soft">{{ moment(record.at) }}</td>
            <td>{{ record.operator }}</td>
            <td>{{ word(actions, record.action) }}</td>
            <td>
              <RouterLink v-if="record.exam_number" :to="`/candidates/${record.exam_number}/timeline`">{{
                record.exam_number
              }}</RouterLink>
              <template v-else>{{ record.subject }}</template>
            </td>
            <td>
              <span v-if="record.intact" class="tag" :class="`tone-${resultTone(record.result)}`">{{
                word(results, record.result)
              }}</span>
              <span v-else class="tag tone-bad">{{ t('校验不通过', 'Tampered with') }}</span>
            </td>
            <td class="prose soft small">{{ describe(record.detail) }}</td>
          </tr>
        </tbody>
      </table>
      <p v-else class="empty">{{ t('没有符合条件的记录。', 'No record matches.') }}</p>
    </div>
    <PageTurner v-model="trail" :next="audit.value.next" :busy="audit.busy" />
  </template>
</template>
