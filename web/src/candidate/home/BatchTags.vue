<script setup lang="ts">
import type { Batch } from '@/api/types'
import type { Tone } from '@/ui/tone'
import { phase, type Phase } from './phase'
import { t } from './text'

defineProps<{ batch: Batch }>()

const tones: Record<Phase, Tone> = { upcoming: 'plain', open: 'info', confirming: 'warn', closed: 'plain' }
</script>

<template>
  <span class="tag" :class="`tone-${tones[phase(batch)]}`">{{ t(phase(batch)) }}</span>
  <span v-if="batch.practice" class="tag tone-warn">{{ t('practice') }}</span>
  <span v-if="batch.later_round" class="tag tone-plain">{{ t('laterRound') }}</span>
</template>
