<script setup lang="ts">
import { computed } from 'vue'
import { useLoading } from '@/api/loading'
import UiNotice from '@/ui/UiNotice.vue'
import BackLink from '../BackLink.vue'
import { useBatches } from '../home/batches'
import LoadState from '../LoadState.vue'
import BatchDesk from './BatchDesk.vue'
import { t } from './text'

const props = defineProps<{ code: string }>()
const batches = useBatches()
const batch = computed(() => batches.list.find(({ code }) => code === props.code))
const draft = computed(() => batches.drafts.get(props.code))
const loading = useLoading(
  () => null,
  () => batches.load(),
)
</script>

<template>
  <BatchDesk v-if="batch && draft" :batch :draft />
  <div v-else class="page narrow stack">
    <BackLink />
    <LoadState :of="loading" />
    <UiNotice v-if="loading.value" tone="warn">{{ t('noBatch') }}</UiNotice>
  </div>
</template>
