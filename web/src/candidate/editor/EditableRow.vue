<script setup lang="ts">
import { computed } from 'vue'
import type { Choice } from '@/api/types'
import UiIcon from '@/ui/UiIcon.vue'
import ChoiceFacts from '../form/ChoiceFacts.vue'
import { useDesk } from '../form/desk'
import type { Note } from '../form/notes'
import RowTools from './RowTools.vue'
import { t } from './text'

const props = defineProps<{ index: number; choice: Choice; notes?: Note[] }>()
const { book, single } = useDesk()
const name = computed(() => book.label(props.choice, single))
</script>

<template>
  <li :id="`choice-${index + 1}`" class="deferred" :data-index="index" tabindex="-1">
    <button class="handle" data-act="place" :aria-label="t('handle', { row: index + 1, name })">
      <span class="row-number">{{ index + 1 }}</span>
      <UiIcon name="grip" />
    </button>
    <ChoiceFacts :choice :book :notes />
    <RowTools :name :single />
  </li>
</template>

<style>
.handle {
  display: grid;
  grid-row: 1 / span 2;
  align-self: start;
  justify-items: center;
  gap: 2px;
  width: 44px;
  padding: 0;
  border: 0;
  border-radius: var(--radius);
  background: none;
  color: var(--line-strong);
  outline-offset: 0;
  cursor: grab;
  user-select: none;
}
</style>
