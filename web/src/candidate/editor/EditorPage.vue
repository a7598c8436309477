<script setup lang="ts">
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue'
import type { Choice, Offer } from '@/api/types'
import { useDesk } from '../form/desk'
import { useTitle } from '../title'
import { rowElement, useActions } from './actions'
import FindPanel from './FindPanel.vue'
import ListPanel from './ListPanel.vue'
import MajorPicker from './MajorPicker.vue'
import { t } from './text'

const { batch, draft, book, single, editable, choiceOf, rowOf } = useDesk()
const actions = useActions()
const { insertAt } = actions
const finder = useTemplateRef<{ focus(): void }>('finder')
const open = computed(() => editable.value && draft.choices.length < batch.value.choices)
useTitle(() => `${t('title')} · ${batch.value.name}`)

// A narrow screen shows one panel at a time, each where it was left.
type Panel = 'list' | 'find'
const panel = ref<Panel>('list')
const scrolled = { list: 0, find: 0 }

async function show(next: Panel) {
  const switching = next !== panel.value && !matchMedia('(min-width: 1000px)').matches
  scrolled[panel.value] = scrollY
  panel.value = next
  await nextTick()
  if (switching) scrollTo(0, scrolled[next])
}

const byCodes = ref(false)

function showFinder(codes: boolean) {
  byCodes.value = codes
  return show('find')
}

async function find(at?: number) {
  insertAt.value = at
  await show('find')
  finder.value?.focus()
}

/** The choice whose majors are being picked: row `index`, or a new one. */
const picking = shallowRef<{ choice: Choice; index?: number; action?: string }>()
watch([() => draft.choices, editable], () => (picking.value = undefined))

function edit(index: number) {
  const choice = draft.choices[index]
  if (choice) picking.value = { choice, index, action: editable.value ? t('done') : undefined }
}

async function pick(offer: Offer) {
  const row = rowOf(offer)
  book.learn([offer])
  if (!single && row) edit(row - 1)
  else if (row) await show('list').then(() => rowElement(row - 1)?.focus())
  else if (single) actions.add(choiceOf(offer))
  else {
    // Most give one answer throughout, so the last is offered again. The first time there is no default.
    const adjust = draft.choices[draft.choices.length - 1]?.adjust
    picking.value = {
      choice: { ...choiceOf(offer), adjust },
      action: open.value && !offer.closed ? t('add') : undefined,
    }
  }
}

function picked(choice: Choice) {
  const index = picking.value?.index
  if (index === undefined) actions.add(choice)
  else actions.replace(index, choice)
}
</script>

<template>
  <div class="page editor" :class="`showing-${panel}`">
    <div class="editor-switch">
      <div class="segments">
        <button :aria-pressed="panel === 'list'" @click="show('list')">
          {{ t('mine') }} {{ draft.choices.length }}/{{ batch.choices }}
        </button>
        <button :aria-pressed="panel === 'find' && !(byCodes && editable)" @click="showFinder(false)">
          {{ t(editable ? 'searchToAdd' : 'browse') }}
        </button>
        <button v-if="editable" :aria-pressed="panel === 'find' && byCodes" @click="showFinder(true)">
          {{ t('byCodes') }}
        </button>
      </div>
    </div>
    <ListPanel :actions @find="find" @edit="edit" @show="show('list')" />
    <FindPanel
      ref="finder"
      v-model:insert-at="insertAt"
      v-model:codes="byCodes"
      :open
      @pick="pick"
      @add="actions.add"
    />
    <MajorPicker
      v-if="picking"
      :choice="picking.choice"
      :action="picking.action"
      @close="picking = undefined"
      @done="picked"
    />
  </div>
</template>

<style>
.editor-switch {
  position: sticky;
  top: var(--band, 0);
  z-index: 2;
  padding: var(--space-2) 0;
  background: var(--page);
}
@media (max-width: 999px) {
  .page.editor {
    padding-top: var(--space-1);
  }
  .showing-list > .card.find-panel,
  .showing-find > .list-panel {
    display: none;
  }
}
@media (min-width: 1000px) {
  .editor {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 38%;
    align-items: start;
    gap: 20px;
  }
  .editor-switch {
    display: none;
  }
}
</style>
