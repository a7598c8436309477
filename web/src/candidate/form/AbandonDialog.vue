<script setup lang="ts">
import UiDialog from '@/ui/UiDialog.vue'
import { useDesk } from './desk'
import { t } from './text'

const emit = defineEmits<{ close: [] }>()
const { batch, draft, edits } = useDesk()

function abandon() {
  if (draft.choices.length) edits.apply([])
  void draft.submit({ act: 'save', choices: [] })
  emit('close')
}
</script>

<template>
  <UiDialog :title="t('abandonTitle', { batch: batch.name })" @close="emit('close')">
    <p>{{ t('abandonBody') }}</p>
    <template #actions>
      <button class="button" @click="emit('close')">{{ t('abandonNo') }}</button>
      <button class="button danger" @click="abandon">{{ t('abandonYes') }}</button>
    </template>
  </UiDialog>
</template>
