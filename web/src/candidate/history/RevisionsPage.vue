<script setup lang="ts">
import { useDesk } from '../form/desk'
import { useTitle } from '../title'
import HistoryList from './HistoryList.vue'
import { t } from './text'

const { batch } = useDesk()
useTitle(() => `${t('revisions')} · ${batch.value.name}`)
</script>

<template>
  <div class="page medium">
    <section class="card stack">
      <div>
        <h2>{{ t('revisions') }}</h2>
        <p class="soft small">{{ t('revisionsHint') }}</p>
      </div>
      <HistoryList :code="batch.code" />
    </section>
  </div>
</template>
