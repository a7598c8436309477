<script setup lang="ts">
import { defineAsyncComponent } from 'vue'
import { useRoute } from 'vue-router'
import { useLoading } from '@/api/loading'
import type { Filed, Receipt } from '@/api/types'
import { download } from '@/ui/download'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import UiPrint from '@/ui/UiPrint.vue'
import { useDesk } from '../form/desk'
import LoadState from '../LoadState.vue'
import { Book } from '../plan/book'
import { useTitle } from '../title'
import ChoiceTable from './ChoiceTable.vue'
import StatementFacts from './StatementFacts.vue'
import { t } from './text'

const QrCode = defineAsyncComponent(() => import('./QrCode.vue'))
const { batch, session, path, draft } = useDesk()
const revision = Number(useRoute().params.revision)
useTitle(() => `${t('title')} · ${batch.value.name}`)

const receipt = useLoading(
  () => `${path}/revisions/${revision}`,
  async (address) => {
    const [filed, signed] = await Promise.all([
      session.call<Filed>(address),
      session.call<Receipt>(`${address}/receipt`),
    ])
    const [code = ''] = signed.text.split('\n')
    // After the #, so that it reaches no server's log.
    return {
      ...signed,
      code,
      link: `${location.origin}/verify#${code}`,
      choices: filed.form.choices,
      book: new Book().learn(filed.offers),
    }
  },
)

const save = (text: string) =>
  download(t('fileName', { batch: batch.value.name, revision }), new Blob([text], { type: 'text/plain' }))
</script>

<template>
  <div class="page medium stack receipt-page">
    <LoadState :of="receipt" />
    <template v-if="receipt.value">
      <div class="cluster screen-only">
        <UiPrint class="primary" />
        <button class="button" @click="save(receipt.value.text)"><UiIcon name="download" />{{ t('download') }}</button>
        <p class="soft small">{{ t('keep') }}</p>
      </div>
      <article class="card receipt">
        <div class="receipt-head">
          <div class="stack">
            <div>
              <p class="soft">{{ receipt.value.statement.site }}</p>
              <h2>{{ t('title') }}</h2>
            </div>
            <StatementFacts :statement="receipt.value.statement" />
          </div>
          <a :href="receipt.value.link" class="receipt-code small"
            ><QrCode :text="receipt.value.link" :label="t('qr')" />{{ t('scan') }}</a
          >
        </div>
        <UiNotice v-if="revision < draft.stored.revision" tone="warn">{{
          t('superseded', { revision: draft.stored.revision })
        }}</UiNotice>
        <UiNotice v-if="receipt.value.statement.state === 'saved' && batch.counts === 'confirmed'" tone="warn">{{
          t('unconfirmed')
        }}</UiNotice>
        <ChoiceTable :choices="receipt.value.choices" :book="receipt.value.book" />
        <div class="receipt-foot soft small">
          <p>{{ t('scope') }}</p>
          <p>{{ t('signature') }}</p>
          <p class="code">{{ receipt.value.code }}</p>
        </div>
      </article>
    </template>
  </div>
</template>

<style>
@page {
  size: A4;
  margin: 14mm;
}
.receipt > * + * {
  margin-top: var(--space-4);
}
.receipt h2 {
  font-size: var(--text-xl);
}
.receipt-head {
  display: grid;
  gap: var(--space-4);
}
.receipt-code {
  display: grid;
  align-self: start;
  justify-self: center;
  width: 62mm;
  text-align: center;
}
.receipt-foot {
  break-inside: avoid;
}
.receipt-foot > .code {
  word-break: break-all;
}
@media (min-width: 720px), print {
  .receipt-head {
    grid-template-columns: minmax(0, 1fr) auto;
  }
}
@media print {
  .page.receipt-page {
    display: block;
  }
  .card.receipt {
    padding: 0;
    border: 0;
    box-shadow: none;
  }
  .receipt .facts {
    font-size: 10pt;
  }
}
</style>
