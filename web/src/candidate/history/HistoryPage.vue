<script setup lang="ts">
import BackLink from '../BackLink.vue'
import { useBatches } from '../home/batches'
import { useTitle } from '../title'
import HistoryList from './HistoryList.vue'
import { t } from './text'

const title = useTitle(() => t('account'))
useBatches().wake() // for the batches' names
</script>

<template>
  <div class="page medium stack">
    <BackLink />
    <section class="card stack">
      <h1>{{ title }}</h1>
      <p class="soft small">{{ t('accountHint') }}</p>
      <HistoryList />
    </section>
  </div>
</template>
