<script setup lang="ts">
import UiField from '@/ui/UiField.vue'
import { fieldName, fieldOrder } from '../words'

defineProps<{ names: string[]; placeholders?: Record<string, string> }>()
const values = defineModel<Record<string, string>>({ required: true })
</script>

<template>
  <UiField
    v-for="name in fieldOrder.filter((field) => names.includes(field))"
    :key="name"
    :label="fieldName(name)"
    :placeholder="placeholders?.[name]"
    :model-value="values[name] ?? ''"
    @update:model-value="values = { ...values, [name]: $event }"
  />
</template>
