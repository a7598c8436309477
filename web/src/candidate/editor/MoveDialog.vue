<script setup lang="ts">
import { ref } from 'vue'
import UiDialog from '@/ui/UiDialog.vue'
import UiField from '@/ui/UiField.vue'
import { normalise } from '../account/stretch'
import { t } from './text'

const props = defineProps<{ index: number; name: string; count: number; room: boolean }>()
const emit = defineEmits<{ close: []; move: [to: number]; insert: [] }>()
const typed = ref('')
const wrong = ref(false)

function submit() {
  const position = Number(normalise(typed.value))
  wrong.value = !Number.isInteger(position) || position < 1 || position > props.count
  if (!wrong.value) emit('move', position - 1)
}
</script>

<template>
  <UiDialog :title="t('moveTitle', { row: index + 1 })" @close="emit('close')">
    <p>{{ name }}</p>
    <form class="move-form" @submit.prevent="submit">
      <UiField
        v-model="typed"
        :label="t('position')"
        :error="wrong ? t('positionRange', { count }) : undefined"
        :placeholder="`1–${count}`"
        inputmode="numeric"
        autofocus
      />
      <button class="button primary">{{ t('moveNow') }}</button>
    </form>
    <template #actions>
      <button class="button" @click="emit('move', 0)">{{ t('toTop') }}</button>
      <button class="button" @click="emit('move', count - 1)">{{ t('toBottom') }}</button>
      <button v-if="room" class="button" @click="emit('insert')">{{ t('insertBefore') }}</button>
    </template>
  </UiDialog>
</template>

<style>
.move-form {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 96px;
  align-items: end;
  gap: var(--space-2);
}
</style>
