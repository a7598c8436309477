<script setup lang="ts">
import { computed } from 'vue'
import type { Batch } from '@/api/types'
import UiNotice from '@/ui/UiNotice.vue'
import type { Draft } from '../form/draft'
import FormStanding from '../form/FormStanding.vue'
import { awaitsConfirming } from '../form/standing'
import BatchClock from './BatchClock.vue'
import { phase } from './phase'
import BatchNotices from './BatchNotices.vue'
import BatchTags from './BatchTags.vue'
import { t } from './text'

const props = defineProps<{ batch: Batch; draft: Draft }>()

const size = computed(() => {
  const { shape, choices, majors_per_choice: majors } = props.batch
  return t(shape, { choices }) + (majors > 1 ? t('each', { majors }) : '')
})
const due = computed(
  () => awaitsConfirming(props.batch, props.draft.stored) && (!props.draft.edited || phase(props.batch) !== 'open'),
)
const action = computed(() => {
  const { batch, draft } = props
  if (phase(batch) === 'upcoming') return 'browse'
  if (phase(batch) !== 'open' || batch.suspended || draft.stored.state === 'confirmed') return 'view'
  return draft.choices.length ? 'resume' : 'start'
})
</script>

<template>
  <li class="card stack batch-card">
    <div class="stack tight">
      <div class="cluster">
        <h3>{{ batch.name }}</h3>
        <BatchTags :batch />
      </div>
      <p class="soft small">{{ size }}<br />{{ t(batch.counts) }}</p>
      <BatchClock :batch />
    </div>
    <BatchNotices :batch />
    <UiNotice v-if="batch.affected.length" tone="warn">{{
      t('attention', { rows: batch.affected.join(', ') })
    }}</UiNotice>
    <div class="batch-card-foot">
      <FormStanding :batch :draft />
      <div class="cluster">
        <RouterLink
          v-if="draft.stored.choices.length"
          class="button"
          :class="{ primary: due }"
          :to="`/batches/${batch.code}/review`"
        >
          {{ t(due ? 'confirm' : 'review') }}<span class="unseen">{{ batch.name }}</span>
        </RouterLink>
        <RouterLink
          class="button"
          :class="{ primary: !due && (action === 'start' || action === 'resume') }"
          :to="`/batches/${batch.code}`"
        >
          {{ t(action) }}<span class="unseen">{{ batch.name }}</span>
        </RouterLink>
      </div>
    </div>
  </li>
</template>

<style>
.batch-card h3 {
  font-size: 1.25rem;
}
.batch-card-foot {
  display: grid;
  align-items: center;
  gap: var(--space-3);
  padding-top: var(--space-4);
  border-top: 1px solid var(--line);
}
.batch-card-foot .button {
  flex: auto;
}
@media (min-width: 720px) {
  .batch-card-foot {
    grid-template-columns: minmax(0, 1fr) auto;
  }
}
</style>
