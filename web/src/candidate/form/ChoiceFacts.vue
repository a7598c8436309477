<script setup lang="ts">
import type { Choice } from '@/api/types'
import type { Book } from '../plan/book'
import MajorFacts from '../plan/MajorFacts.vue'
import OfferHeading from '../plan/OfferHeading.vue'
import { reason } from '../problems'
import { useDesk } from './desk'
import type { Note } from './notes'
import RowNote from './RowNote.vue'
import { fieldName, t } from './text'

const props = defineProps<{ choice: Choice; book: Book; notes?: Note[] }>()
const { single } = useDesk()

function notesOn(major?: string) {
  return (props.notes ?? [])
    .filter((note) => note.major === major)
    .map((note) => {
      if (note.kind !== 'change')
        return { tone: note.kind === 'error' ? 'bad' : 'warn', text: reason(note.fault) } as const
      const { field, before, after } = note.change
      return {
        tone: 'info',
        text: t('changed', { field: fieldName(field), before: before || '—', after: after || '—' }),
      } as const
    })
}

function quoted(major: string) {
  const remarks = props.book.major(props.choice, major)?.remarks
  return props.notes?.some((note) => note.major === major && note.kind === 'warning' && note.fault.value === remarks)
}
</script>

<template>
  <div class="choice-facts">
    <OfferHeading :college="choice.college" :group="choice.group" :heading="book.heading(choice)" />
    <ol :class="{ ranked: !single }">
      <li v-for="(code, i) in choice.majors" :key="i">
        <MajorFacts :code :major="book.major(choice, code)" chosen :quoted="quoted(code)" />
        <RowNote v-for="(note, j) in notesOn(code)" :key="j" v-bind="note" />
      </li>
    </ol>
    <p v-if="choice.adjust !== undefined" class="choice-adjust small" :class="{ soft: choice.adjust }">
      {{ t(choice.adjust ? 'adjusts' : 'adjustsNot') }}
    </p>
    <RowNote v-for="(note, j) in notesOn()" :key="j" v-bind="note" />
  </div>
</template>

<style>
@media (min-width: 720px) {
  .choice-facts .major-name {
    flex: 0 1 auto;
    min-width: 42%;
  }
}
.ranked {
  counter-reset: major;
}
.ranked > li {
  position: relative;
  margin-top: var(--space-1);
  padding-left: 24px;
}
.ranked > li::before {
  position: absolute;
  top: 3px;
  left: 0;
  width: 18px;
  border-radius: 9px;
  background: var(--surface-sunk);
  color: var(--ink-soft);
  content: counter(major);
  counter-increment: major;
  font-size: 11px;
  line-height: 18px;
  text-align: center;
}
.choice-adjust {
  margin-top: var(--space-1);
}
</style>
