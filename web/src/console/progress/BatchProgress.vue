<script setup lang="ts">
import { computed, onScopeDispose } from 'vue'
import { RouterLink } from 'vue-router'
import { now } from '@/ui/clock'
import { say } from '@/ui/language'
import { duration, moment } from '@/ui/time'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { me, withQuery, type Api, type Place } from '../api'
import CandidateTable from '../candidates/CandidateTable.vue'
import { loadBatches, useAnswer, useFilters } from '../filters'
import BatchPicker from '../parts/BatchPicker.vue'
import LoadState from '../parts/LoadState.vue'
import SelectiveNote from '../parts/SelectiveNote.vue'
import { levels, number, placeName, states, statesOf, t, wholePlace } from '../words'
import { standing } from './counts'
import SavesChart from './SavesChart.vue'
import StateBar from './StateBar.vue'

const props = defineProps<{ batch: Api['Batch'] }>()
const { place, text } = useFilters()
const order = text('order')
const progress = useAnswer<Api['Progress']>(
  () => withQuery(`/batches/${props.batch.code}/progress`, { place: place.value }),
  { every: 10_000 },
)
const whole = computed(() => standing(progress.current?.counts ?? {}, props.batch))
const parts = computed(() =>
  (progress.current?.parts ?? [])
    .map((part) => ({ ...part, ...standing(part.counts, props.batch), name: placeName(part.place.slice(-1).join('')) }))
    .sort((a, b) => (order.value ? 0 : a.share - b.share) || a.name.localeCompare(b.name, 'zh-CN', { numeric: true })),
)
const above = computed(() => place.value.map((_, depth) => place.value.slice(0, depth)).slice(me.value?.scope.length))
const left = computed(() => (progress.current ? Date.parse(props.batch.closes) - now.value : 0))
const link = (path: string, place: Place, state?: string) => ({
  path,
  query: { batch: props.batch.code, place, state },
})

// An extension moves the deadline while the page is open.
const timer = setInterval(() => void loadBatches(true).catch(() => undefined), 60_000)
onScopeDispose(() => clearInterval(timer))
</script>

<template>
  <div class="page-head">
    <div>
      <p v-if="above.length" class="small">
        <template v-for="wider in above" :key="wider.length">
          <RouterLink :to="link('/progress', wider)">{{ wholePlace(wider.slice(-1)) }}</RouterLink> /
        </template>
      </p>
      <h1>{{ wholePlace(place.slice(-1)) }} · {{ t('填报进度', 'Progress') }}</h1>
    </div>
    <div class="cluster">
      <BatchPicker />
      <RouterLink class="button compact" :to="link('/outstanding', place)">
        <UiIcon name="print" />{{ t('打印未完成名单', 'Print who has not filed') }}
      </RouterLink>
    </div>
  </div>
  <UiNotice v-if="batch.notice" tone="info">{{ batch.notice }}</UiNotice>
  <SelectiveNote :batch />
  <LoadState :of="progress" strict />
  <template v-if="progress.current">
    <div class="tiles">
      <div class="card">
        <span class="soft">{{ t('已完成', 'Done') }}</span>
        <strong>{{ whole.share }}%</strong>
        <span class="soft small">{{ number(whole.done) }} / {{ number(whole.due) }}</span>
      </div>
      <RouterLink class="card" :to="link('/candidates', place, 'outstanding')">
        <span class="soft">{{ t('未完成', 'Outstanding') }}</span>
        <strong :class="whole.outstanding ? 'tone-warn' : 'tone-good'">{{ number(whole.outstanding) }}</strong>
        <span class="soft small">
          {{
            batch.outstanding.includes('saved')
              ? t('本批次须确认才有效', 'Only a confirmed form counts')
              : t('查看名单', 'See who')
          }}
        </span>
      </RouterLink>
      <RouterLink v-if="batch.states.includes('attention')" class="card" :to="link('/candidates', place, 'attention')">
        <span class="soft">{{ say(states.attention.name) }}</span>
        <strong :class="{ 'tone-bad': progress.current.counts.attention }">
          {{ number(progress.current.counts.attention ?? 0) }}
        </strong>
        <span class="soft small">{{ t('志愿因更正而不再符合规则', 'A correction made the form invalid') }}</span>
      </RouterLink>
      <div class="card">
        <span class="soft">{{ t('距截止', 'Time left') }}</span>
        <strong>{{ batch.sealed ? t('已封存', 'Sealed') : left > 0 ? duration(left) : t('已截止', 'Closed') }}</strong>
        <span class="soft small">{{ moment(batch.closes, 'minute') }}</span>
      </div>
    </div>
    <section class="card stack" :aria-label="t('各状态人数', 'By state')">
      <StateBar :counts="progress.current.counts" />
      <div class="legend small">
        <RouterLink v-for="state in statesOf(batch)" :key="state" :to="link('/candidates', place, state)">
          <span class="swatch" :class="`state-${state}`" />{{ say(states[state].name) }}
          <b>{{ number(progress.current.counts[state] ?? 0) }}</b>
        </RouterLink>
        <span class="soft">{{ t('数据截至 {at}', 'As of {at}', { at: moment(progress.current.as_of) }) }}</span>
      </div>
    </section>
    <CandidateTable
      v-if="place.length === 3"
      :batch
      :query="{ place, state: 'outstanding' }"
      :news="JSON.stringify(progress.current.counts)"
    >
      {{ t('还没有完成的考生', 'Who has yet to finish') }}
    </CandidateTable>
    <SavesChart v-if="!batch.states.includes('finished')" :progress="progress.current" :batch />
    <div v-if="parts.length" class="card sheet">
      <table>
        <thead>
          <tr>
            <th :aria-sort="order ? 'ascending' : undefined">
              <button class="sorter" @click="order = 'name'">
                {{ say(levels[progress.current.place.length] ?? ['', '']) }}
              </button>
            </th>
            <th colspan="2" :aria-sort="order ? undefined : 'ascending'">
              <button class="sorter" @click="order = ''">{{ t('完成率', 'Done') }}</button>
            </th>
            <th class="figure on-wide">{{ t('应填报', 'Due') }}</th>
            <th class="figure">{{ t('未完成', 'Outstanding') }}</th>
            <th class="figure on-wide">{{ say(states.not_activated.name) }}</th>
            <th v-if="batch.states.includes('attention')" class="figure">{{ say(states.attention.name) }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="part in parts" :key="part.name">
            <td>
              <RouterLink :to="link('/progress', part.place)">{{ part.name }}</RouterLink>
            </td>
            <td class="progress-cell"><StateBar :counts="part.counts" /></td>
            <td class="figure">{{ part.share.toFixed(1) }}%</td>
            <td class="figure on-wide">{{ number(part.due) }}</td>
            <td class="figure">
              <RouterLink :to="link('/candidates', part.place, 'outstanding')">{{
                number(part.outstanding)
              }}</RouterLink>
            </td>
            <td class="figure on-wide">{{ number(part.counts.not_activated ?? 0) }}</td>
            <td v-if="batch.states.includes('attention')" class="figure">{{ number(part.counts.attention ?? 0) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </template>
</template>

<style>
.legend {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2) var(--space-5);
}
.legend a {
  color: inherit;
  text-decoration: none;
}
.legend > :last-child {
  margin-left: auto;
}
.progress-cell {
  width: 36%;
}
</style>
