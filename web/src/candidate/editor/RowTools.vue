<script setup lang="ts">
import UiIcon from '@/ui/UiIcon.vue'
import { t } from './text'

defineProps<{ name: string; single: boolean }>()
</script>

<!-- The list handles the clicks, by data-act, so that these need not be drawn again when a row changes place. -->
<template>
  <div class="row-tools" role="group" :aria-label="name">
    <button v-if="!single" class="button quiet compact" data-act="edit"><UiIcon name="edit" />{{ t('majors') }}</button>
    <button class="button quiet compact" data-act="place">{{ t('move') }}…</button>
    <button class="button quiet compact" data-act="up" :aria-label="t('up')" :title="t('up')">
      <UiIcon name="up" />
    </button>
    <button class="button quiet compact" data-act="down" :aria-label="t('down')" :title="t('down')">
      <UiIcon name="down" />
    </button>
    <button class="button quiet compact" data-act="remove" :aria-label="t('remove')" :title="t('remove')">
      <UiIcon name="remove" />
    </button>
  </div>
</template>

<style>
.row-tools {
  display: flex;
  grid-column: 2;
  align-self: start;
  justify-content: flex-end;
}
.row-tools > .button {
  gap: 2px;
}
</style>
