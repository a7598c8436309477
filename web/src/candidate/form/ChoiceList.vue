<script setup lang="ts">
import type { Choice } from '@/api/types'
import type { Book } from '../plan/book'
import ChoiceFacts from './ChoiceFacts.vue'
import type { Note } from './notes'

defineProps<{ rows: { choice: Choice; notes?: Note[] }[]; book: Book; anchored?: boolean }>()
</script>

<template>
  <ol class="divided">
    <li
      v-for="({ choice, notes }, i) in rows"
      :id="anchored ? `choice-${i + 1}` : undefined"
      :key="i"
      class="listed-choice"
      tabindex="-1"
    >
      <span class="row-number">{{ i + 1 }}</span>
      <ChoiceFacts :choice :book :notes />
    </li>
  </ol>
</template>

<style>
.listed-choice {
  display: grid;
  grid-template-columns: 32px minmax(0, 1fr);
  gap: var(--space-3);
  padding: var(--space-3) 0;
}
.row-number {
  width: 32px;
  height: 26px;
  border-radius: 7px;
  background: var(--brand-deep);
  color: #fff;
  font-size: 0.875rem;
  font-weight: 700;
  line-height: 26px;
  text-align: center;
}
</style>
