<script setup lang="ts">
import UiNotice from '@/ui/UiNotice.vue'
import { t } from '../words'
</script>

<template>
  <UiNotice tone="warn">
    {{
      t(
        '名单还在统计中，可能不全，请稍后刷新。',
        'The candidates are still being counted, so some may be missing. Look again shortly.',
      )
    }}
  </UiNotice>
</template>
