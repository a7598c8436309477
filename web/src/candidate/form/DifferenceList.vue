<script setup lang="ts">
import { computed } from 'vue'
import type { Choice } from '@/api/types'
import type { Book } from '../plan/book'
import { useDesk } from './desk'
import { differences, type Difference } from './difference'
import { t } from './text'

const props = defineProps<{ before: Choice[]; after: Choice[]; book: Book }>()
const { single } = useDesk()
const found = computed(() => differences(props.before, props.after, single))

function heading({ before, after, moved }: Difference) {
  if (!before) return { tone: 'good', kind: t('added'), where: t('row', { row: after?.row ?? 0 }) }
  if (!after) return { tone: 'bad', kind: t('removed'), where: t('wasRow', { row: before.row }) }
  if (moved) return { tone: 'info', kind: t('moved'), where: t('fromTo', { from: before.row, to: after.row }) }
  return { tone: 'warn', kind: t('edited'), where: t('row', { row: after.row }) }
}

function content(choice: Choice) {
  const majors = (choice.majors ?? []).map((code) => props.book.majorName(choice, code))
  return [majors.join('、'), t(choice.adjust ? 'adjusts' : 'adjustsNot')].filter(Boolean).join(' · ')
}
</script>

<template>
  <ul v-if="found.length" class="divided">
    <li v-for="(change, i) in found" :key="i" class="difference">
      <span class="tag" :class="`tone-${heading(change).tone}`">{{ heading(change).kind }}</span>
      <div>
        <p>
          <strong>{{ book.label(change.choice, single) }}</strong>{{ ' ' }}
          <span class="soft small">{{ heading(change).where }}</span>
        </p>
        <template v-if="change.edited && change.before">
          <p class="soft small">{{ t('before') }}{{ content(change.before.choice) }}</p>
          <p class="small">{{ t('after') }}{{ content(change.choice) }}</p>
        </template>
        <p v-else-if="!single && !change.moved" class="soft small">{{ content(change.choice) }}</p>
      </div>
    </li>
  </ul>
  <p v-else class="soft">{{ t('same') }}</p>
</template>

<style>
.difference {
  display: flex;
  align-items: baseline;
  gap: var(--space-3);
  padding: var(--space-2) 0;
  font-size: var(--text-m);
}
.difference > .tag {
  flex: none;
}
</style>
