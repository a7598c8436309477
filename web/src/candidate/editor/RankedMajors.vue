<script setup lang="ts">
import { nextTick } from 'vue'
import UiIcon from '@/ui/UiIcon.vue'
import { moved, without } from '../form/choices'
import { t } from './text'

defineProps<{ nameOf: (code: string) => string }>()
const majors = defineModel<string[]>({ required: true })

async function move(from: number, to: number, event: Event) {
  const button = event.currentTarget as HTMLElement
  majors.value = moved(majors.value, from, to)
  await nextTick()
  button.focus() // an element loses the focus when it is moved
}
</script>

<template>
  <ol class="ranked-majors">
    <li v-for="(code, i) in majors" :key="code">
      <b>{{ i + 1 }}</b>
      <span
        >{{ nameOf(code) }} <span class="code">{{ code }}</span></span
      >
      <button
        class="button quiet compact"
        :aria-label="`${t('up')} ${nameOf(code)}`"
        :aria-disabled="!i"
        @click="move(i, i - 1, $event)"
      >
        <UiIcon name="up" />
      </button>
      <button
        class="button quiet compact"
        :aria-label="`${t('down')} ${nameOf(code)}`"
        :aria-disabled="i === majors.length - 1"
        @click="move(i, i + 1, $event)"
      >
        <UiIcon name="down" />
      </button>
      <button
        class="button quiet compact"
        :aria-label="`${t('remove')} ${nameOf(code)}`"
        @click="majors = without(majors, i)"
      >
        <UiIcon name="close" />
      </button>
    </li>
  </ol>
</template>

<style>
.ranked-majors > li {
  display: grid;
  grid-template-columns: 24px minmax(0, 1fr) auto auto auto;
  align-items: center;
  margin-top: var(--space-1);
  padding-left: var(--space-3);
  border-radius: var(--radius);
  background: var(--brand-tint);
  font-size: var(--text-m);
}
.ranked-majors b {
  color: var(--brand);
}
</style>
