<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue'
import { useRoute } from 'vue-router'
import { useLoading } from '@/api/loading'
import { request } from '@/api/request'
import type { Verified } from '@/api/types'
import UiFile from '@/ui/UiFile.vue'
import UiNotice from '@/ui/UiNotice.vue'
import LoadState from '../LoadState.vue'
import { explain } from '../problems'
import { useTitle } from '../title'
import ChoiceTable from './ChoiceTable.vue'
import StatementFacts from './StatementFacts.vue'
import { t } from './text'

const title = useTitle(() => t('verify'))
const route = useRoute()
const given = ref('')
watchEffect(() => (given.value = route.hash.slice(1)))

const check = useLoading(
  () => given.value,
  async (text) => (text.trim() ? request<Verified>('/receipts/check', { body: { text } }) : null),
  200,
)
// A verdict on other text must never stay on screen.
const verified = computed(() => check.current)

async function read(file: File) {
  given.value = await file.slice(0, 1 << 20).text()
}
</script>

<template>
  <div class="page medium">
    <section class="card stack">
      <h1>{{ title }}</h1>
      <template v-if="verified">
        <UiNotice tone="good" :title="t('genuine', { site: verified.statement.site })" role="alert">{{
          t('scope')
        }}</UiNotice>
        <StatementFacts :statement="verified.statement" />
        <ChoiceTable v-if="verified.choices" :choices="verified.choices" />
        <UiNotice v-else-if="verified.statement.count" tone="plain">{{ t('codeAlone') }}</UiNotice>
      </template>
      <UiNotice v-else-if="check.problem?.code.startsWith('receipt_')" tone="bad" :title="t('forged')">{{
        explain(check.problem)
      }}</UiNotice>
      <LoadState v-else-if="given" :of="check" strict />
      <p v-else class="soft">{{ t('verifyHint') }}</p>
      <UiFile v-model="given" :choose="t('file')" :paste="t('paste')" accept=".txt" @file="read" />
      <p class="soft small">
        {{ t('offline') }}<a href="/api/v1/receipts/keys" download="zhiyuan.pub">{{ t('publicKey') }}</a>
      </p>
    </section>
  </div>
</template>
