<script setup lang="ts">
import { onScopeDispose } from 'vue'
import { moment } from '@/ui/time'
import UiDialog from '@/ui/UiDialog.vue'
import UiPrint from '@/ui/UiPrint.vue'
import { t } from '../words'

defineProps<{ title: string; holder: string; code: string; expires: string }>()
defineEmits<{ close: [] }>()
document.body.classList.add('printing-dialog')
onScopeDispose(() => document.body.classList.remove('printing-dialog'))
</script>

<template>
  <UiDialog :title @close="$emit('close')">
    <strong>{{ holder }}</strong>
    <p class="secret">{{ code }}</p>
    <p><slot /></p>
    <p class="soft small">
      {{
        t('只显示这一次，只能用一次，有效期至 {at}。', 'Shown once, works once, until {at}.', {
          at: moment(expires, 'full'),
        })
      }}
    </p>
    <template #actions>
      <UiPrint />
      <button class="button primary" @click="$emit('close')">{{ t('完成', 'Done') }}</button>
    </template>
  </UiDialog>
</template>
