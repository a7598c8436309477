<script setup lang="ts">
import { ref } from 'vue'
import UiField from '@/ui/UiField.vue'
import { t } from './text'

defineProps<{ label: string; hint?: string; error?: string; fresh?: boolean; autofocus?: boolean }>()
const value = defineModel<string>({ required: true })
const shown = ref(false)
</script>

<template>
  <div class="password">
    <UiField
      v-model="value"
      :label
      :hint
      :error
      :autofocus
      :type="shown ? 'text' : 'password'"
      :autocomplete="fresh ? 'new-password' : 'current-password'"
      maxlength="200"
    />
    <button type="button" class="button quiet compact" @click="shown = !shown">
      {{ t(shown ? 'hidePassword' : 'showPassword') }}
    </button>
  </div>
</template>

<style>
.password {
  position: relative;
}
.password .input {
  padding-right: 60px;
}
.password > .button {
  position: absolute;
  right: 4px;
  bottom: 4px;
}
</style>
