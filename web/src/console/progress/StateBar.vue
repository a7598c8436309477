<script setup lang="ts">
import { say } from '@/ui/language'
import type { State } from '../api'
import { states } from '../words'
import type { Counts } from './counts'

defineProps<{ counts: Counts }>()
const order = Object.keys(states) as State[]
</script>

<template>
  <div class="state-bar" aria-hidden="true">
    <span
      v-for="state in order.filter((s) => counts[s])"
      :key="state"
      :class="`state-${state}`"
      :style="{ flexGrow: counts[state] }"
      :title="`${say(states[state].name)} ${counts[state]}`"
    />
  </div>
</template>

<style>
.state-bar {
  display: flex;
  gap: 1px;
  min-width: 2.5rem;
  height: 10px;
  overflow: hidden;
  border-radius: 5px;
}
.state-bar > span {
  min-width: 2px;
  background: var(--fill);
}
</style>
