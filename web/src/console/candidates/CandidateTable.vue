<script setup lang="ts">
import { computed, watch } from 'vue'
import { RouterLink } from 'vue-router'
import { moment } from '@/ui/time'
import UiNotice from '@/ui/UiNotice.vue'
import { catchingUp, is, me, type Api, type Query } from '../api'
import { useFilters, usePages } from '../filters'
import CountingNote from '../parts/CountingNote.vue'
import LoadState from '../parts/LoadState.vue'
import PageTurner from '../parts/PageTurner.vue'
import StateTag from '../parts/StateTag.vue'
import { number, t, wholePlace } from '../words'

/** Without a batch, it lists the flagged. It loads again when `news` changes. */
const props = defineProps<{ batch?: Api['Batch']; query: Query; news?: string }>()
const sort = useFilters().text('sort')
const { loading: page, trail } = usePages<Api['Page']>(
  () => (props.batch ? `/batches/${props.batch.code}/candidates` : '/flags/candidates'),
  () => ({ ...props.query, sort: sort.value }),
  catchingUp,
)
watch(() => props.news, page.refresh)
const columns = computed(() => [
  { key: 'exam_number', name: t('考生号', 'Exam number') },
  { key: 'name', name: t('姓名', 'Name') },
  { key: 'place', name: t('所在班级', 'Class') },
])
const order = (key: string) =>
  (sort.value || 'exam_number') === key ? 'ascending' : sort.value === `-${key}` ? 'descending' : undefined
const address = (row: Api['Row']) =>
  `/candidates/${encodeURIComponent(row.exam_number)}${props.batch && !is('auditor') ? '' : '/timeline'}`
</script>

<template>
  <LoadState :of="page" />
  <template v-if="page.value">
    <UiNotice v-if="page.value.rows.some((row) => row.state === 'unknown')" tone="warn">
      {{
        t(
          '有的考生的状态暂时读不到。“暂时未知”不表示没有填报，请稍后刷新。',
          'Some states cannot be read just now. Unknown does not mean not filed: look again shortly.',
        )
      }}
    </UiNotice>
    <CountingNote v-if="page.value.counting" />
    <div class="card sheet" :aria-busy="page.busy">
      <h2 v-if="$slots.default"><slot /></h2>
      <table v-if="page.value.rows.length">
        <thead>
          <tr>
            <th v-for="{ key, name } in columns" :key :class="{ 'on-wide': key !== 'name' }" :aria-sort="order(key)">
              <button class="sorter" @click="sort = order(key) === 'ascending' ? `-${key}` : key">{{ name }}</button>
            </th>
            <th v-if="batch">{{ t('当前状态', 'State now') }}</th>
            <th v-if="batch">{{ t('最后保存', 'Last saved') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in page.value.rows" :key="row.exam_number">
            <td class="code on-wide">{{ row.exam_number }}</td>
            <td>
              <RouterLink :to="address(row)">{{ row.name }}</RouterLink>
            </td>
            <td class="on-wide">{{ wholePlace(row.place.slice(Math.min(2, me?.scope.length ?? 0))) }}</td>
            <td v-if="batch"><StateTag :state="row.state ?? 'unknown'" /></td>
            <td v-if="batch" class="soft">{{ row.saved_at ? moment(row.saved_at) : '—' }}</td>
          </tr>
        </tbody>
      </table>
      <p v-else class="empty">{{ t('没有符合条件的考生。', 'No candidate matches.') }}</p>
    </div>
    <PageTurner v-model="trail" :next="page.value.next" :busy="page.busy">
      <template v-if="page.value.total !== undefined">
        {{ t('共 {n} 人。', '{n} in all. ', { n: number(page.value.total) }) }}
      </template>
      {{ t('筛选依据截至 {at} 的数据。', 'Filtered as of {at}.', { at: moment(page.value.as_of) }) }}
      <template v-if="batch">{{
        t('每行是打开名单时的最新状态。', 'Each state was current when the list loaded.')
      }}</template>
    </PageTurner>
  </template>
</template>
