<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import type { Choice, Offer } from '@/api/types'
import UiNotice from '@/ui/UiNotice.vue'
import { useDesk } from '../form/desk'
import PlanSearch from '../plan/PlanSearch.vue'
import CodeEntry from './CodeEntry.vue'
import { t } from './text'

defineProps<{ open: boolean }>()
const insertAt = defineModel<number>('insertAt')
const wantsCodes = defineModel<boolean>('codes', { required: true })
const emit = defineEmits<{ pick: [offer: Offer]; add: [choice: Choice] }>()
const { batch, editable } = useDesk()

const byCodes = computed(() => wantsCodes.value && editable.value)

const search = useTemplateRef<{ focus(): void }>('search')
const entry = useTemplateRef<{ focus(): void }>('entry')
defineExpose({ focus: () => (entry.value ?? search.value)?.focus() })
</script>

<template>
  <section class="card find-panel" aria-labelledby="find-title">
    <div class="find-head">
      <h2 id="find-title">{{ t(editable ? 'find' : 'browse') }}</h2>
      <div v-if="editable" class="segments">
        <button :aria-pressed="!byCodes" @click="wantsCodes = false">{{ t('bySearch') }}</button>
        <button :aria-pressed="byCodes" @click="wantsCodes = true">{{ t('byCodes') }}</button>
      </div>
      <UiNotice v-if="editable && !open" tone="plain" role="status">{{ t('full', { count: batch.choices }) }}</UiNotice>
      <UiNotice v-else-if="insertAt !== undefined && editable" tone="info">
        <div class="cluster apart">
          {{ t('inserting', { row: insertAt + 1 }) }}
          <button class="button compact" @click="insertAt = undefined">{{ t('atEnd') }}</button>
        </div>
      </UiNotice>
    </div>
    <CodeEntry v-if="byCodes && open" ref="entry" @add="emit('add', $event)" />
    <PlanSearch v-show="!byCodes" ref="search" :open @pick="emit('pick', $event)" />
  </section>
</template>

<style>
.card.find-panel {
  display: flex;
  flex-direction: column;
  padding: 0;
}
.find-head {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: var(--space-2);
  padding: 10px var(--space-4);
}
.find-head > .segments {
  width: 200px;
}
.find-head > .segments > button {
  min-height: 30px;
  font-size: 0.875rem;
}
.find-head > .notice {
  align-items: center;
  width: 100%;
  padding-top: var(--space-2);
  padding-bottom: var(--space-2);
}
@media (max-width: 999px) {
  .find-head {
    padding: 6px var(--space-4);
  }
  .find-head > h2,
  .find-head > .segments {
    display: none;
  }
  .find-head > .notice {
    margin: var(--space-1) 0;
  }
}
@media (min-width: 1000px) {
  .card.find-panel {
    position: sticky;
    top: calc(var(--band, 0px) + 12px);
    max-height: calc(100vh - var(--band, 0px) - 120px);
  }
}
</style>
