<script setup lang="ts">
import { say } from './language'
import UiIcon from './UiIcon.vue'

const print = () => window.print()
</script>

<template>
  <button class="button" @click="print"><UiIcon name="print" />{{ say(['打印', 'Print']) }}</button>
</template>
