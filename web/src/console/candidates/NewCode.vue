<script setup lang="ts">
import type { Api } from '../api'
import CodeDialog from '../parts/CodeDialog.vue'
import { t } from '../words'

defineProps<{ issued: Api['Changed']; holder: string }>()
</script>

<template>
  <CodeDialog
    :title="t('新的激活码', 'New activation code')"
    :holder
    :code="issued.code ?? ''"
    :expires="issued.code_expires ?? ''"
  >
    {{
      t(
        '请当面交给考生本人，由考生用证件号码和激活码自己设置密码。已保存的志愿不受影响。',
        'Hand it to the candidate in person. They set their own password with it and their ID number. Saved forms are kept.',
      )
    }}
  </CodeDialog>
</template>
