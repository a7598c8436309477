<script setup lang="ts">
import type { SheetProblem } from '@/api/types'
import { language } from '@/ui/language'
import type { Tone } from '@/ui/tone'
import UiNotice from '@/ui/UiNotice.vue'
import { t } from './text'

defineProps<{ problems?: SheetProblem[]; tone: Tone; title: string }>()

const place = ({ row, column, value }: SheetProblem) =>
  [row && t('sheetRow', { row }), column, value].filter(Boolean).join(' · ')
</script>

<template>
  <UiNotice v-if="problems?.length" :tone :title>
    <p v-for="(problem, i) in problems" :key="i" class="small">
      <b>{{ place(problem) }}</b> {{ language === 'en' ? problem.message : problem.message_zh }}
    </p>
  </UiNotice>
</template>
