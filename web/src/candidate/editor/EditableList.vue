<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { useDesk } from '../form/desk'
import type { NotedRow } from '../form/notes'
import type { Actions } from './actions'
import { useDrag } from './drag'
import EditableRow from './EditableRow.vue'

const props = defineProps<{ rows: NotedRow[]; actions: Actions; brief: boolean }>()
const emit = defineEmits<{ place: [index: number]; edit: [index: number] }>()
const { single } = useDesk()
useDrag(useTemplateRef<HTMLElement>('list'), (from, to) => props.actions.move(from, to))

function perform(event: Event, act: string | undefined, control?: string) {
  const index = Number((event.target as Element).closest<HTMLElement>('[data-index]')?.dataset.index)
  const to = { up: index - 1, down: index + 1, top: 0, bottom: props.rows.length - 1 }[act ?? '']
  if (to !== undefined) props.actions.move(index, to, control)
  else if (act === 'remove') props.actions.remove(index)
  else if (act === 'place') emit('place', index)
  else if (act === 'edit') emit('edit', index)
  else return
  event.preventDefault()
}

function click(event: Event) {
  const act = (event.target as Element).closest<HTMLElement>('[data-act]')?.dataset.act
  perform(event, act, `[data-act=${act ?? ''}]`)
}

function press(event: KeyboardEvent) {
  const acts: Record<string, string> = {
    ArrowUp: 'up',
    ArrowDown: 'down',
    Home: 'top',
    End: 'bottom',
    Delete: 'remove',
  }
  if ((event.target as Element).matches('.handle')) perform(event, acts[event.key])
}
</script>

<template>
  <ol ref="list" class="editable" :class="{ brief, tall: !single && !brief }" @click="click" @keydown="press">
    <EditableRow v-for="({ key, choice, notes }, index) in rows" :key :index :choice :notes />
  </ol>
</template>

<style>
.editable.tall {
  --likely-height: 320px;
}
.editable > li {
  display: grid;
  grid-template-columns: 52px minmax(0, 1fr);
  padding: var(--space-3) var(--space-2) var(--space-1) var(--space-1);
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}
.editable > li:focus-within {
  background: #f6f9ff;
}
.editable > .sortable-ghost {
  background: var(--brand-tint);
}
.editable > .sortable-ghost > * {
  opacity: 0.35;
}
.editable > .sortable-fallback {
  border-radius: var(--radius-l);
  box-shadow: var(--shadow-l);
}
.brief .detail,
.brief .ranked > li::before {
  display: none;
}
.brief .ranked {
  display: flex;
  flex-wrap: wrap;
  gap: 0 var(--space-3);
}
.brief .ranked > li {
  margin: 0;
  padding: 0;
}
@media (min-width: 720px) {
  .editable > li {
    position: relative;
    padding: var(--space-3) var(--space-2) var(--space-3) 10px;
  }
  .editable .row-tools {
    position: absolute;
    top: 7px;
    right: var(--space-2);
  }
  .editable .offer-heading {
    margin: 0 250px var(--space-1) 0;
  }
}
</style>
