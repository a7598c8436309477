<script setup lang="ts">
import type { Batch } from '@/api/types'
import UiNotice from '@/ui/UiNotice.vue'
import { reason } from '../problems'
import { t } from './text'

defineProps<{ batch: Batch }>()
</script>

<template>
  <UiNotice v-if="batch.suspended" tone="bad">{{ t('suspended') }}</UiNotice>
  <UiNotice v-else-if="batch.closed" tone="warn">{{ reason(batch.closed) }}</UiNotice>
  <UiNotice v-if="batch.notice" tone="plain"
    ><p class="batch-notice">{{ batch.notice }}</p></UiNotice
  >
</template>

<style>
.batch-notice {
  white-space: pre-line;
}
</style>
