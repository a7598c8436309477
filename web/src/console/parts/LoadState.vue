<script setup lang="ts">
import type { Loading } from '@/api/loading'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { explain, t } from '../words'

/** `strict` is for a page that shows only the `current` result, and so has none while the next is on its way. */
defineProps<{ of: Loading<unknown>; strict?: boolean }>()
</script>

<template>
  <UiNotice v-if="of.problem" :tone="of.problem.passing ? 'warn' : 'bad'" role="alert">
    {{ explain(of.problem) }} {{ of.problem.passing ? t('页面会自动重试。', 'The page keeps trying.') : '' }}
  </UiNotice>
  <p v-else-if="of.busy && (strict ? of.current : of.value) === undefined" class="empty" role="status">
    <UiIcon name="wait" /> {{ t('正在加载…', 'Loading…') }}
  </p>
</template>
