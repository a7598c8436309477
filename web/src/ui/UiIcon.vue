<script setup lang="ts">
import { icons, type Icon } from './icons'

defineProps<{ name: Icon }>()
</script>

<template>
  <svg class="icon" :class="{ turning: name === 'wait' }" viewBox="0 0 24 24" aria-hidden="true">
    <path :d="icons[name]" />
  </svg>
</template>

<style>
.icon {
  flex: none;
  width: 1.25em;
  height: 1.25em;
  fill: none;
  stroke: currentColor;
  stroke-linecap: round;
  stroke-linejoin: round;
  stroke-width: 1.9;
  vertical-align: -0.27em;
}
.turning {
  animation: turn 1s linear infinite;
}
@keyframes turn {
  to {
    transform: rotate(1turn);
  }
}
</style>
