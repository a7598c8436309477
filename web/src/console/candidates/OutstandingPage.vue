<script setup lang="ts">
import { computed } from 'vue'
import { say } from '@/ui/language'
import { moment } from '@/ui/time'
import UiNotice from '@/ui/UiNotice.vue'
import UiPrint from '@/ui/UiPrint.vue'
import { catchingUp, withQuery, type Api } from '../api'
import { useAnswer, useFilters } from '../filters'
import BatchPicker from '../parts/BatchPicker.vue'
import CountingNote from '../parts/CountingNote.vue'
import LoadState from '../parts/LoadState.vue'
import PlacePicker from '../parts/PlacePicker.vue'
import SelectiveNote from '../parts/SelectiveNote.vue'
import { states, t, wholePlace } from '../words'

const { batch, place } = useFilters()
const most = 1000
const page = useAnswer<Api['Page']>(
  () =>
    withQuery(`/batches/${batch.value?.code ?? '-'}/candidates`, {
      place: place.value,
      state: 'outstanding',
      sort: 'place',
      limit: most,
    }),
  catchingUp,
)
// Whoever has filed since the list was drawn up is not chased.
const classes = computed(() => {
  const byClass = new Map<string, Api['Row'][]>()
  for (const row of page.current?.rows ?? []) {
    const name = wholePlace(row.place)
    if (row.state === 'unknown' || batch.value?.outstanding.some((state) => state === row.state)) {
      byClass.set(name, [...(byClass.get(name) ?? []), row])
    }
  }
  return byClass
})
</script>

<template>
  <div class="page-head screen-only">
    <h1>{{ t('未完成名单', 'Who has not filed') }}</h1>
    <div class="filters">
      <BatchPicker />
      <PlacePicker v-model="place" />
      <UiPrint class="compact primary" :disabled="!page.current" />
    </div>
  </div>
  <LoadState :of="page" strict />
  <div v-if="page.current && batch" class="chase">
    <SelectiveNote :batch />
    <UiNotice v-if="page.current.next" tone="warn">
      {{
        t(
          '共 {n} 人，这里只列出前 {most} 人。请按学校分别打印，或下载名单。',
          'Only the first {most} of {n} are here. Print by school, or download the list.',
          {
            most,
            n: page.current.total ?? 0,
          },
        )
      }}
    </UiNotice>
    <CountingNote v-if="page.current.counting" />
    <p v-else-if="!classes.size && !page.current.next" class="card empty">
      {{ t('所有人都已完成。', 'Everybody has finished.') }}
    </p>
    <section v-for="[name, rows] in classes" :key="name" class="card sheet">
      <h2>
        {{ name }}
        <span class="soft small">
          {{
            t(
              '{batch} · {n} 人未完成 · {closes} 截止 · 数据截至 {at}',
              '{batch} · {n} outstanding · closes {closes} · as of {at}',
              {
                batch: batch.name,
                n: rows.length,
                closes: moment(batch.closes, 'minute'),
                at: moment(page.current.as_of, 'minute'),
              },
            )
          }}
        </span>
      </h2>
      <table>
        <thead>
          <tr>
            <th class="on-wide">{{ t('考生号', 'Exam number') }}</th>
            <th>{{ t('姓名', 'Name') }}</th>
            <th>{{ t('状态', 'State') }}</th>
            <th>{{ t('联系情况', 'Contacted') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in rows" :key="row.exam_number">
            <td class="code on-wide">{{ row.exam_number }}</td>
            <td>{{ row.name }}</td>
            <td>
              {{ row.state === 'saved' ? t('未确认', 'Not confirmed') : say(states[row.state ?? 'unknown'].name) }}
            </td>
            <td class="soft">☐</td>
          </tr>
        </tbody>
      </table>
    </section>
  </div>
</template>

<style>
.chase > * + * {
  margin-top: var(--space-4);
}
.chase table {
  table-layout: fixed;
}
.chase h2 > span {
  display: block;
  font-weight: 400;
}
@media print {
  .chase > section + section {
    break-before: page;
  }
}
</style>
