<script setup lang="ts">
import type { Heading } from './book'
import { t } from './text'

defineProps<{ college: string; group?: string; heading?: Heading }>()
</script>

<template>
  <p class="offer-heading">
    <strong>{{ heading?.college_name }}</strong>
    <span class="code">{{ college }}</span>
    <span v-if="group" class="tag tone-info">{{ t('group', { code: group }) }}</span>
    <span class="soft small detail">{{
      [heading?.group_name, heading?.place, heading?.level].filter(Boolean).join(' · ')
    }}</span>
  </p>
</template>

<style>
.offer-heading {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 var(--space-2);
}
.offer-heading > :empty {
  display: none;
}
</style>
