<script setup lang="ts">
import { useId } from 'vue'

defineOptions({ inheritAttrs: false })
defineProps<{ label: string; hint?: string; error?: string }>()
const value = defineModel<string>({ required: true })
const id = useId()
</script>

<template>
  <div class="field">
    <label :for="id">{{ label }}</label>
    <div :id="`${id}-about`">
      <p v-if="hint" class="soft small">{{ hint }}</p>
      <p v-if="error" class="field-error">{{ error }}</p>
    </div>
    <input
      :id
      class="input"
      :value
      :aria-describedby="`${id}-about`"
      :aria-invalid="!!error"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      v-bind="$attrs"
      @input="value = ($event.target as HTMLInputElement).value"
    />
    <slot />
  </div>
</template>

<style>
.field > label {
  font-size: var(--text-m);
  font-weight: 600;
}
.field > .input {
  margin-top: var(--space-1);
}
.field-error {
  color: var(--bad);
  font-size: var(--text-m);
  font-weight: 600;
}
</style>
