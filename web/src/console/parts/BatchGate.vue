<script setup lang="ts">
import type { Api } from '../api'
import { useFilters } from '../filters'
import { t } from '../words'

defineSlots<{ default: (props: { batch: Api['Batch'] }) => unknown }>()
const { batch } = useFilters()
</script>

<!-- Shows its content for the chosen batch, once there is one. -->
<template>
  <slot v-if="batch" :batch />
  <p v-else class="card empty">{{ t('省招办还没有设置批次。', 'The province has not set up a batch yet.') }}</p>
</template>
