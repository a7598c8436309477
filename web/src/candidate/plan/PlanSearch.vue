<script setup lang="ts">
import { computed, reactive, ref, useTemplateRef, watch } from 'vue'
import { useLoading } from '@/api/loading'
import type { Offer } from '@/api/types'
import UiIcon from '@/ui/UiIcon.vue'
import { useDesk } from '../form/desk'
import LoadState from '../LoadState.vue'
import OfferResult from './OfferResult.vue'
import { searchPlan } from './queries'
import { t } from './text'

/** `open` says whether the form takes another choice. */
defineProps<{ open: boolean }>()
const emit = defineEmits<{ pick: [offer: Offer] }>()
const { batch, session, single, rowOf } = useDesk()
const filters = reactive({ q: '', place: '', level: '', max_fee: '', open: true })
const offset = ref(0)
const pageSize = 20
const results = useTemplateRef<HTMLElement>('results')
const input = useTemplateRef<HTMLElement>('input')
defineExpose({ focus: () => input.value?.focus() })

watch(filters, () => (offset.value = 0), { flush: 'sync' })
const query = computed(() =>
  JSON.stringify([{ ...filters, q: filters.q.trim() }, offset.value, batch.value.plan_version]),
)
const found = useLoading(
  () => query.value,
  () => searchPlan(batch.value, session.me, { ...filters, q: filters.q.trim(), offset: offset.value }),
)
watch(query, () => results.value?.scrollTo(0, 0))

// A screenful is drawn at once and the rest just after, which keeps typing quick on a slow phone.
const screenful = 5
const drawn = ref(screenful)
watch(
  () => found.value,
  (_, __, onCleanup) => {
    drawn.value = screenful
    const timer = setTimeout(() => (drawn.value = pageSize), 150)
    onCleanup(() => clearTimeout(timer))
  },
)

const fees = [6000, 10000, 20000, 50000]
const selects = computed(() => {
  const plain = (values: string[]) => values.map((value) => ({ value, label: value }))
  const places = [...batch.value.places].sort(new Intl.Collator('zh').compare)
  return [
    { name: 'place' as const, label: t('place'), options: plain(places) },
    { name: 'level' as const, label: t('level'), options: plain(batch.value.levels) },
    {
      name: 'max_fee' as const,
      label: t('maxFee'),
      options: fees.map((fee) => ({ value: String(fee), label: t('upTo', { fee }) })),
    },
  ].filter((select) => select.options.length)
})

function turn(pages: number) {
  offset.value += pages * pageSize
  results.value?.focus()
  results.value?.scrollIntoView({ block: 'nearest' })
}
</script>

<template>
  <div class="plan-search">
    <div class="plan-search-fields stack tight" role="search">
      <div class="plan-search-box">
        <UiIcon name="search" />
        <!-- Not v-model, which waits for an input method to finish: the pinyin being typed is a query already. -->
        <input
          ref="input"
          class="input"
          type="search"
          maxlength="60"
          autocomplete="off"
          autocapitalize="off"
          :aria-label="t('search')"
          :placeholder="t('searchHint')"
          @input="filters.q = ($event.target as HTMLInputElement).value"
        />
      </div>
      <div class="plan-search-filters">
        <select
          v-for="select in selects"
          :key="select.name"
          v-model="filters[select.name]"
          class="input compact"
          :aria-label="select.label"
        >
          <option value="">{{ select.label }}</option>
          <option v-for="option in select.options" :key="option.value" :value="option.value">{{ option.label }}</option>
        </select>
      </div>
      <div class="cluster apart">
        <label class="check"><input v-model="filters.open" type="checkbox" />{{ t('openOnly') }}</label>
        <span class="soft small" role="status">{{ found.value && t('found', { total: found.value.total }) }}</span>
      </div>
      <LoadState :of="found" />
    </div>
    <div v-if="found.value" ref="results" class="plan-search-results" tabindex="-1">
      <ul class="divided">
        <OfferResult
          v-for="offer in found.value.offers.slice(0, drawn)"
          :key="[offer.college, offer.group, single && offer.majors[0]?.code].join()"
          :offer
          :single
          :open
          :row="rowOf(offer)"
          @pick="emit('pick', $event)"
        />
      </ul>
      <div class="plan-search-end stack tight">
        <p v-if="!found.value.total" class="soft">{{ t('nothing') }}</p>
        <div v-if="found.value.total > pageSize" class="cluster apart">
          <button class="button compact" :disabled="!offset" @click="turn(-1)">{{ t('previous') }}</button>
          <span class="soft small">{{
            t('page', { page: offset / pageSize + 1, pages: Math.ceil(found.value.total / pageSize) })
          }}</span>
          <button class="button compact" :disabled="offset + pageSize >= found.value.total" @click="turn(1)">
            {{ t('next') }}
          </button>
        </div>
        <button v-if="found.value.hidden" class="button tinted" @click="filters.open = false">
          {{ t('hidden', { hidden: found.value.hidden }) }}
        </button>
      </div>
    </div>
  </div>
</template>

<style>
.plan-search {
  display: flex;
  flex-direction: column;
  min-height: 0;
}
.plan-search-fields {
  padding: 0 var(--space-4) var(--space-1);
  border-bottom: 1px solid var(--line);
}
.plan-search-box {
  position: relative;
}
.plan-search-box > .icon {
  position: absolute;
  top: 12px;
  left: 12px;
  color: var(--ink-soft);
}
.plan-search-box > .input {
  padding-left: 40px;
  appearance: none;
}
.plan-search-filters {
  display: flex;
  gap: var(--space-2);
}
.plan-search-filters > .input {
  min-width: 0;
}
.plan-search-results {
  overflow-y: auto;
}
.plan-search-end {
  padding: var(--space-4);
}
</style>
