<script setup lang="ts">
import { useId } from 'vue'
import { useDesk } from '../form/desk'
import { t } from './text'

const adjust = defineModel<boolean | undefined>({ default: undefined })
const { batch } = useDesk()
const name = useId()
</script>

<template>
  <fieldset class="adjust-field">
    <legend>{{ t('adjust') }}</legend>
    <p class="soft small">{{ t(batch.adjust_required ? 'adjustRequired' : 'adjustHint') }}</p>
    <label class="check"><input v-model="adjust" type="radio" :name :value="true" />{{ t('yes') }}</label>
    <label class="check">
      <input v-model="adjust" type="radio" :name :value="false" :disabled="batch.adjust_required" />{{ t('no') }}
    </label>
  </fieldset>
</template>

<style>
.adjust-field {
  margin: 0;
  padding: 0;
  border: 0;
}
.adjust-field > legend {
  padding: 0;
  font-size: var(--text-m);
  font-weight: 600;
}
.adjust-field > .check {
  margin-right: var(--space-5);
}
</style>
