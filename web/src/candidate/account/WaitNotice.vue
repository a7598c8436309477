<script setup lang="ts">
import UiNotice from '@/ui/UiNotice.vue'
import { t } from './text'
import type { Wait } from './waiting'

defineProps<{ of?: Wait }>()
</script>

<template>
  <UiNotice v-if="of" tone="warn" role="alert">
    {{ t(of.problem.code === 'too_many_attempts' ? 'backingOff' : 'queueing', { seconds: of.seconds }) }}
  </UiNotice>
</template>
