<script setup lang="ts">
import type { Loading } from '@/api/loading'
import { catalog } from '@/ui/language'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { explain } from './problems'

/** `strict` is for a page that shows only the `current` result, and so has none while the next is on its way. */
defineProps<{ of: Loading<unknown>; strict?: boolean }>()
const t = catalog({
  loading: ['正在加载…', 'Loading…'],
  retrying: ['页面会自动重试，已保存的志愿不受影响。', 'The page keeps trying. What you saved is not affected.'],
  retry: ['立即重试', 'Try now'],
})
</script>

<template>
  <UiNotice v-if="of.problem" :tone="of.problem.passing ? 'warn' : 'bad'" role="alert">
    <div class="cluster apart">
      <p>{{ explain(of.problem) }} {{ of.problem.passing ? t('retrying') : '' }}</p>
      <button v-if="of.problem.passing" type="button" class="button compact" @click="of.reload">
        {{ t('retry') }}
      </button>
    </div>
  </UiNotice>
  <p v-else-if="of.busy && (strict ? of.current : of.value) === undefined" class="load-state soft" role="status">
    <UiIcon name="wait" /> {{ t('loading') }}
  </p>
</template>

<style>
.load-state {
  padding: var(--space-5);
  text-align: center;
}
</style>
