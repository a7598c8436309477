<script setup lang="ts">
import type { Tone } from '@/ui/tone'
import UiIcon from '@/ui/UiIcon.vue'

defineProps<{ tone: Tone; text: string }>()
</script>

<template>
  <span class="row-note" :class="`tone-${tone}`">
    <UiIcon :name="tone === 'bad' ? 'stop' : tone === 'warn' ? 'alert' : 'info'" />{{ text }}
  </span>
</template>

<style>
.row-note {
  display: flex;
  gap: 6px;
  width: fit-content;
  margin-top: var(--space-1);
  padding: 3px var(--space-2);
  border-radius: 6px;
  background: var(--tint);
  color: var(--tone);
  font-size: var(--text-s);
}
.row-note > .icon {
  margin-top: 2px;
}
</style>
