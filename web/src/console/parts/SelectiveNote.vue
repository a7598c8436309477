<script setup lang="ts">
import type { Api } from '../api'
import { t } from '../words'

defineProps<{ batch: Api['Batch'] }>()
</script>

<template>
  <p v-if="batch.states.includes('finished')" class="soft small">
    {{
      t(
        '本批次不是人人都能填报。为保护成绩，不能填报的考生也列为未完成；请提醒名单上的考生自己登录查看。',
        'Not everybody may file in this batch. To keep scores private, those who may not are listed as outstanding too: ask each to sign in and look.',
      )
    }}
  </p>
</template>
