<script setup lang="ts">
import { onBeforeUnmount, onMounted, useId, useTemplateRef } from 'vue'
import { catalog } from './language'
import UiIcon from './UiIcon.vue'

defineProps<{ title: string; wide?: boolean }>()
const emit = defineEmits<{ close: [] }>()
const t = catalog({ close: ['关闭', 'Close'] })
const id = useId()
const dialog = useTemplateRef<HTMLDialogElement>('dialog')

// It is open for as long as it is mounted. Closing it before it goes gives the focus back to its opener.
onMounted(() => dialog.value?.showModal())
onBeforeUnmount(() => dialog.value?.close())
</script>

<template>
  <dialog ref="dialog" class="dialog" :class="{ wide }" :aria-labelledby="id" @cancel.self.prevent="emit('close')">
    <div class="dialog-head">
      <h2 :id>{{ title }}</h2>
      <button type="button" class="button quiet compact" :aria-label="t('close')" @click="emit('close')">
        <UiIcon name="close" />
      </button>
    </div>
    <div class="dialog-body stack"><slot /></div>
    <div v-if="$slots.actions" class="dialog-actions cluster"><slot name="actions" /></div>
  </dialog>
</template>

<style>
.dialog {
  width: 480px;
  max-width: 100%;
  max-height: 92%;
  padding: 0;
  border: 0;
  border-radius: 16px;
  box-shadow: var(--shadow-l);
  color: inherit;
}
.dialog[open] {
  display: flex;
  flex-direction: column;
}
.dialog.wide {
  width: 840px;
}
.dialog::backdrop {
  background: rgb(15 23 42 / 50%);
}
.dialog-head {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: var(--space-3) var(--space-3) var(--space-2) 20px;
}
.dialog-body {
  position: relative;
  padding: var(--space-1) 20px 20px;
  overflow-y: auto;
  overscroll-behavior: contain;
}
.dialog-actions {
  justify-content: flex-end;
  padding: var(--space-3) 20px;
  border-top: 1px solid var(--line);
}
@media (max-width: 719px) {
  .dialog,
  .dialog.wide {
    width: 100%;
    margin-bottom: 0;
    border-radius: 16px 16px 0 0;
  }
  .dialog-actions > .button {
    flex: auto;
  }
}
</style>
