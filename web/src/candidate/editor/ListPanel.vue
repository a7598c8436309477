<script setup lang="ts">
import { computed, nextTick, ref, watch } from 'vue'
import UiNotice from '@/ui/UiNotice.vue'
import AbandonDialog from '../form/AbandonDialog.vue'
import ChoiceList from '../form/ChoiceList.vue'
import { useDesk } from '../form/desk'
import { useNotes } from '../form/notes'
import NoteSummary from '../form/NoteSummary.vue'
import BatchNotices from '../home/BatchNotices.vue'
import { rowElement, type Actions } from './actions'
import EditableList from './EditableList.vue'
import ListToolbar from './ListToolbar.vue'
import MoveDialog from './MoveDialog.vue'
import { t } from './text'

const props = defineProps<{ actions: Actions }>()
const emit = defineEmits<{ find: [insertAt?: number]; edit: [index: number]; show: [] }>()
const { batch, draft, edits, book, single, editable, unconfirmable, page } = useDesk()
const { rows, checking } = useNotes(() => draft.choices)
const brief = ref(false)
const abandoning = ref(false)
const placing = ref(-1)
const placed = computed(() => draft.choices[placing.value])
const room = computed(() => draft.choices.length < batch.value.choices)

// A dialog about a row must not outlive the list that it was opened on.
watch([() => draft.choices, editable], () => (placing.value = -1))

watch(
  () => draft.refusal?.errors[0],
  async (first) => {
    if (!first) return
    emit('show')
    await nextTick()
    rowElement(first.row - 1)?.focus()
  },
)

function closeWith(act: (index: number) => void) {
  act(placing.value)
  placing.value = -1
}
const move = (to: number) => closeWith((from) => props.actions.move(from, to))
const insert = () => closeWith((index) => emit('find', index))
</script>

<template>
  <section class="stack list-panel" aria-labelledby="my-choices">
    <BatchNotices :batch />
    <UiNotice v-if="draft.stored.state === 'confirmed'" tone="good"
      ><p>
        {{ t('locked') }} <RouterLink v-if="unconfirmable" :to="`${page}/review`">{{ t('unlock') }}</RouterLink>
      </p></UiNotice
    >
    <UiNotice v-if="draft.edited && !editable" tone="warn">{{ t('notSaved') }}</UiNotice>
    <UiNotice v-if="checking.problem && !draft.pending" tone="plain">{{ t('unchecked') }}</UiNotice>
    <NoteSummary :rows :kinds="['error', 'change']" />
    <div class="card list-card">
      <ListToolbar v-model:brief="brief" />
      <div v-if="!rows.length" class="list-empty stack tight">
        <strong>{{ t('empty') }}</strong>
        <p v-if="editable" class="soft small">{{ t('emptyHint') }}</p>
      </div>
      <EditableList v-else-if="editable" :rows :actions :brief @place="placing = $event" @edit="emit('edit', $event)" />
      <ChoiceList v-else :rows :book anchored class="list-fixed" />
      <div v-if="editable" class="list-end stack tight">
        <button v-if="room" class="button tinted" @click="emit('find')">{{ t('find') }}</button>
        <p v-if="rows.length" class="soft small list-keys">{{ t('keys') }}</p>
      </div>
    </div>
    <div v-if="!draft.pending && !draft.stale" class="cluster">
      <button v-if="draft.edited" class="button compact" @click="edits.apply(draft.stored.choices)">
        {{ t('discard') }}
      </button>
      <button
        v-if="editable && draft.stored.state !== 'abandoned'"
        class="button quiet compact"
        @click="abandoning = true"
      >
        {{ t('abandon') }}
      </button>
    </div>
    <AbandonDialog v-if="abandoning" @close="abandoning = false" />
    <MoveDialog
      v-if="placed"
      :index="placing"
      :name="book.label(placed, single)"
      :count="rows.length"
      :room
      @close="placing = -1"
      @move="move"
      @insert="insert"
    />
  </section>
</template>

<style>
.list-panel.stack {
  gap: var(--space-3);
}
.card.list-card {
  padding: 0;
}
.list-empty {
  padding: var(--space-6) var(--space-5) var(--space-5);
  text-align: center;
}
.list-fixed {
  padding: 0 var(--space-4);
}
.list-end {
  padding: var(--space-3) var(--space-4);
}
@media (hover: none) {
  .list-keys {
    display: none;
  }
}
</style>
