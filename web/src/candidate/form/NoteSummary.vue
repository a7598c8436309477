<script setup lang="ts">
import { computed } from 'vue'
import UiNotice from '@/ui/UiNotice.vue'
import type { Note, NotedRow } from './notes'
import { t } from './text'

const props = defineProps<{ rows: NotedRow[]; kinds: Note['kind'][] }>()

const looks = {
  error: { tone: 'bad', title: 'errors' },
  change: { tone: 'info', title: 'changes' },
  warning: { tone: 'warn', title: 'warnings' },
} as const

const groups = computed(() =>
  props.kinds
    .map((kind) => ({
      ...looks[kind],
      numbers: props.rows.flatMap(({ notes }, i) => (notes?.some((note) => note.kind === kind) ? [i + 1] : [])),
    }))
    .filter(({ numbers }) => numbers.length),
)

const visit = (row: number) => document.getElementById(`choice-${row}`)?.focus()
</script>

<template>
  <UiNotice v-for="{ tone, title, numbers } in groups" :key="title" :tone :title="t(title, { count: numbers.length })">
    <p class="note-rows">
      <a
        v-for="row in numbers"
        :key="row"
        :href="`#choice-${row}`"
        :aria-label="t('row', { row })"
        @click.prevent="visit(row)"
        >{{ row }}</a
      >
    </p>
  </UiNotice>
</template>

<style>
.note-rows {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}
.note-rows > a {
  min-width: 32px;
  border-radius: 6px;
  background: var(--surface);
  color: var(--tone);
  font-weight: 600;
  line-height: 28px;
  text-align: center;
}
</style>
