<script setup lang="ts">
import type { Loading } from '@/candidate/loading'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { explain, t } from '../words'

defineProps<{ of: Loading<unknown> }>()
</script>

<template>
  <UiNotice v-if="of.problem" :tone="of.problem.passing ? 'warn' : 'bad'" role="alert">
    {{ explain(of.problem) }} {{ of.problem.passing ? t('页面会自动重试。', 'The page keeps trying.') : '' }}
  </UiNotice>
  <p v-else-if="of.busy && of.value === undefined" class="empty" role="status">
    <UiIcon name="wait" /> {{ t('正在加载…', 'Loading…') }}
  </p>
</template>
