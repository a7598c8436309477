<script setup lang="ts">
import { moment } from '@/ui/time'
import UiDialog from '@/ui/UiDialog.vue'
import { useDesk } from './desk'
import DifferenceList from './DifferenceList.vue'
import { useNotes } from './notes'
import { t } from './text'

const emit = defineEmits<{ close: []; save: [] }>()
const { draft, edits, book, editable } = useDesk()

// For the names of their choices and of ours.
useNotes(() => draft.stored.choices)
useNotes(() => draft.choices)

function takeTheirs() {
  edits.apply(draft.stored.choices)
  draft.rebase()
}

function keepMine() {
  draft.rebase()
  emit('save')
}
</script>

<template>
  <UiDialog :title="t('conflictTitle')" wide @close="emit('close')">
    <p>{{ t('conflictBody', { revision: draft.stored.revision, at: moment(draft.stored.saved_at ?? '') }) }}</p>
    <h3>{{ t('conflictChanges', { revision: draft.stored.revision }) }}</h3>
    <DifferenceList :before="draft.stored.choices" :after="draft.choices" :book />
    <template #actions>
      <button class="button" @click="takeTheirs">{{ t('takeTheirs', { revision: draft.stored.revision }) }}</button>
      <button v-if="editable" class="button primary" @click="keepMine">{{ t('keepMine') }}</button>
    </template>
  </UiDialog>
</template>
