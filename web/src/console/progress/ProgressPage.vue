<script setup lang="ts">
import BatchGate from '../parts/BatchGate.vue'
import BatchProgress from './BatchProgress.vue'
</script>

<template>
  <BatchGate v-slot="{ batch }"><BatchProgress :batch /></BatchGate>
</template>
