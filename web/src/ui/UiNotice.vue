<script setup lang="ts">
import type { Icon } from './icons'
import type { Tone } from './tone'
import UiIcon from './UiIcon.vue'

defineProps<{ tone: Tone; title?: string }>()

const icons: Record<Tone, Icon> = { plain: 'info', info: 'info', good: 'check', warn: 'alert', bad: 'stop' }
</script>

<template>
  <div class="notice" :class="`tone-${tone}`" :role="tone === 'bad' ? 'alert' : undefined">
    <UiIcon :name="icons[tone]" />
    <div class="stack tight">
      <strong v-if="title">{{ title }}</strong>
      <slot />
    </div>
  </div>
</template>

<style>
.notice {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 10px;
  padding: var(--space-3) var(--space-4) var(--space-3) var(--space-3);
  border-radius: var(--radius);
  background: var(--tint);
  font-size: var(--text-m);
}
.notice > .icon {
  margin-top: 2px;
}
.notice > .icon,
.notice strong {
  color: var(--tone);
}
</style>
