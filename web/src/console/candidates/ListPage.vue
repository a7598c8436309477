<script setup lang="ts">
import { computed, ref } from 'vue'
import { download } from '@/ui/download'
import { say } from '@/ui/language'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { ask, is, withQuery, type Api } from '../api'
import { useFilters } from '../filters'
import BatchGate from '../parts/BatchGate.vue'
import BatchPicker from '../parts/BatchPicker.vue'
import PlacePicker from '../parts/PlacePicker.vue'
import { attempt, states, statesOf, t, wholePlace } from '../words'
import AddCandidate from './AddCandidate.vue'
import CandidateTable from './CandidateTable.vue'

const { place, text } = useFilters()
const q = text('q')
const state = text('state')
const sort = text('sort')
const query = computed(() => ({ place: place.value, q: q.value, state: state.value }))
const adding = ref(false)
const downloading = ref(false)
const faults = ref<string[]>([])

async function save(batch: Api['Batch']) {
  downloading.value = true
  faults.value = await attempt(async () => {
    const path = withQuery(`/batches/${batch.code}/downloads`, { ...query.value, sort: sort.value })
    const file = await ask<Blob>(path, { method: 'POST', answer: 'blob', patience: 600_000 })
    // A list that a spreadsheet might not hold comes as CSV.
    const extension = (await file.slice(0, 2).text()) === 'PK' ? 'xlsx' : 'csv'
    download(`${wholePlace(place.value.slice(-2))} ${batch.name}.${extension}`, file)
  })
  downloading.value = false
}
</script>

<template>
  <BatchGate v-slot="{ batch }">
    <div class="page-head">
      <h1>{{ t('考生名单', 'Candidates') }}</h1>
      <div class="cluster">
        <button class="button compact" :disabled="downloading" @click="save(batch)">
          <UiIcon :name="downloading ? 'wait' : 'download'" />{{ t('下载名单', 'Download') }}
        </button>
        <button v-if="is('district', 'province')" class="button compact primary" @click="adding = true">
          <UiIcon name="add" />{{ t('补录考生', 'Add a candidate') }}
        </button>
      </div>
    </div>
    <div class="filters" role="search">
      <input
        v-model="q"
        class="input compact"
        type="search"
        size="26"
        maxlength="60"
        :aria-label="t('搜索', 'Search')"
        :placeholder="t('姓名、拼音或考生号的一部分', 'Name, pinyin or number')"
      />
      <BatchPicker />
      <select v-model="state" class="input compact" :aria-label="t('状态', 'State')">
        <option value="">{{ t('全部状态', 'Every state') }}</option>
        <option value="outstanding">{{ t('未完成', 'Outstanding') }}</option>
        <option v-for="known in statesOf(batch)" :key="known" :value="known">{{ say(states[known].name) }}</option>
      </select>
      <PlacePicker v-model="place" />
    </div>
    <UiNotice v-for="fault in faults" :key="fault" tone="bad">{{ fault }}</UiNotice>
    <CandidateTable :batch :query />
    <AddCandidate v-if="adding" :place @close="adding = false" />
  </BatchGate>
</template>
