<script setup lang="ts">
import { say } from '@/ui/language'
import type { State } from '../api'
import { states } from '../words'

defineProps<{ state: State }>()
</script>

<template>
  <span class="tag" :class="`tone-${states[state].tone}`">{{ say(states[state].name) }}</span>
</template>
