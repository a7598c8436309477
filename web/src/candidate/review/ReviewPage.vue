<script setup lang="ts">
import UiNotice from '@/ui/UiNotice.vue'
import ChoiceList from '../form/ChoiceList.vue'
import { useDesk } from '../form/desk'
import { useNotes } from '../form/notes'
import NoteSummary from '../form/NoteSummary.vue'
import LoadState from '../LoadState.vue'
import { useTitle } from '../title'
import ConfirmPanel from './ConfirmPanel.vue'
import { t } from './text'

const { batch, draft, book, page, editable } = useDesk()
const { rows, checking } = useNotes(() => draft.stored.choices)
// As the page was opened, so that the panel does not jump away from whoever has just used it.
const confirmed = draft.stored.state === 'confirmed'
useTitle(() => `${t('title')} · ${batch.value.name}`)
void draft.refresh()
</script>

<template>
  <div class="page medium stack">
    <UiNotice v-if="draft.edited && editable" tone="warn">
      <p>
        {{ t('unsaved') }} <RouterLink :to="page">{{ t('toEditor') }}</RouterLink>
      </p>
    </UiNotice>
    <template v-if="rows.length">
      <!-- Confirming follows the list, so that it is read first. Undoing it need not. -->
      <ConfirmPanel v-if="confirmed" />
      <section class="card stack">
        <div>
          <h2>{{ t('heading', { revision: draft.stored.revision }) }}</h2>
          <p class="soft small">{{ t('stored') }}</p>
        </div>
        <LoadState :of="checking" />
        <NoteSummary :rows :kinds="['error', 'change', 'warning']" />
        <ChoiceList :rows :book anchored />
      </section>
      <ConfirmPanel v-if="!confirmed" />
    </template>
    <p v-else class="card">
      {{ t(draft.stored.state === 'abandoned' ? 'abandoned' : 'nothing') }}
      {{ draft.stored.state === 'abandoned' && editable ? t('fileAgain') : '' }}
      <RouterLink v-if="editable" :to="page">{{ t('toEditor') }}</RouterLink>
    </p>
  </div>
</template>
