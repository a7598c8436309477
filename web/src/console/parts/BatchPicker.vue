<script setup lang="ts">
import { batches, useFilters } from '../filters'
import { t } from '../words'

const { batch } = useFilters()
</script>

<template>
  <select v-model="batch" class="input compact" :aria-label="t('批次', 'Batch')">
    <option v-for="b in batches" :key="b.code" :value="b">{{ b.name }}</option>
  </select>
</template>
