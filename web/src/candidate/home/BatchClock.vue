<script setup lang="ts">
import { computed, watch } from 'vue'
import type { Batch } from '@/api/types'
import { duration, moment } from '@/ui/time'
import UiIcon from '@/ui/UiIcon.vue'
import { now } from '@/ui/clock'
import { useBatches } from './batches'
import { phase } from './phase'
import { t } from './text'

const props = defineProps<{ batch: Batch }>()
const batches = useBatches()

const clock = computed(() => {
  const { opens, closes, confirm_closes, sealed } = props.batch
  const next = {
    upcoming: ['opensIn', opens],
    open: ['closesIn', closes],
    confirming: ['confirmsIn', confirm_closes],
    closed: [sealed ? 'sealed' : 'closedAt', closes],
  } as const
  const [phrase, at] = next[phase(props.batch)]
  const left = Date.parse(at) - now.value
  return {
    text: t(phrase, { at: moment(at, 'minute'), left: duration(left) }),
    urgent: (phrase === 'closesIn' || phrase === 'confirmsIn') && left < 3_600_000,
  }
})

// The deadline may have been extended since the page last asked. Every open page gets here in the same second,
// so they spread out.
watch(
  () => phase(props.batch),
  (_, __, onCleanup) => {
    const timer = setTimeout(() => batches.wake(), 20_000 * Math.random())
    onCleanup(() => clearTimeout(timer))
  },
)
</script>

<template>
  <p class="batch-clock" :class="{ urgent: clock.urgent }" role="timer"><UiIcon name="clock" /> {{ clock.text }}</p>
</template>

<style>
.batch-clock {
  color: var(--ink-soft);
  font-size: 0.875rem;
}
.batch-clock.urgent {
  color: var(--bad);
  font-weight: 600;
}
</style>
