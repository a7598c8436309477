<script setup lang="ts">
import { t } from '../words'

defineProps<{ next?: string; busy: boolean }>()
const trail = defineModel<string[]>({ required: true })
</script>

<template>
  <div class="cluster apart screen-only">
    <p class="soft small" role="status"><slot /></p>
    <div v-if="next || trail.length" class="cluster">
      <button class="button compact" :disabled="!trail.length" @click="trail = trail.slice(0, -1)">
        {{ t('上一页', 'Previous') }}
      </button>
      <span class="soft small">{{ t('第 {n} 页', 'Page {n}', { n: trail.length + 1 }) }}</span>
      <button
        class="button compact"
        :disabled="!next || busy || trail.includes(next)"
        @click="trail = [...trail, next ?? '']"
      >
        {{ t('下一页', 'Next') }}
      </button>
    </div>
  </div>
</template>
