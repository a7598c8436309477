<script setup lang="ts">
import { computed, ref } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useLoading } from '@/api/loading'
import type { Filed } from '@/api/types'
import { moment } from '@/ui/time'
import UiIcon from '@/ui/UiIcon.vue'
import ChoiceList from '../form/ChoiceList.vue'
import { sameChoices } from '../form/choices'
import { useDesk } from '../form/desk'
import DifferenceList from '../form/DifferenceList.vue'
import LoadState from '../LoadState.vue'
import { Book } from '../plan/book'
import { useTitle } from '../title'
import { t } from './text'

const { batch, session, path, page, draft, edits, editable } = useDesk()
const router = useRouter()
const revision = Number(useRoute().params.revision)
useTitle(() => `${t('revision', { revision })} · ${batch.value.name}`)

const read = (number: number) => session.call<Filed>(`${path}/revisions/${number}`)
const shown = useLoading(() => revision, read)
const book = computed(() => new Book().learn(shown.value?.offers ?? []))

const others = computed(() =>
  Array.from({ length: draft.stored.revision }, (_, i) => draft.stored.revision - i).filter((n) => n !== revision),
)
const against = ref(revision > 1 ? revision - 1 : others.value[0])
const other = useLoading(
  () => against.value,
  async (number) => (number ? read(number) : null),
)
const comparison = computed(() => {
  if (!shown.value || !other.value) return undefined
  const [older, newer] = other.value.form.revision < revision ? [other.value, shown.value] : [shown.value, other.value]
  return { older: older.form, newer: newer.form, book: new Book().learn([...older.offers, ...newer.offers]) }
})

const restorable = computed(() => {
  const choices = shown.value?.form.choices
  return editable.value && choices?.length && !sameChoices(choices, draft.choices) ? choices : undefined
})

function restore() {
  if (restorable.value) edits.apply(restorable.value)
  void router.push(page)
}
</script>

<template>
  <div class="page medium stack">
    <LoadState :of="shown" />
    <template v-if="shown.value">
      <section class="card stack">
        <div class="cluster apart">
          <div>
            <h2>{{ t('revision', { revision }) }}</h2>
            <p class="soft small">{{ moment(shown.value.form.saved_at ?? '', 'full') }}</p>
          </div>
          <div class="cluster">
            <button v-if="restorable" class="button" @click="restore"><UiIcon name="undo" />{{ t('restore') }}</button>
            <RouterLink class="button" :to="`${page}/revisions/${revision}/receipt`"
              ><UiIcon name="print" />{{ t('receipt') }}</RouterLink
            >
          </div>
        </div>
        <p v-if="restorable" class="soft small">{{ t('restoreHint') }}</p>
      </section>
      <section v-if="against" class="card stack tight">
        <div class="cluster apart">
          <h3 v-if="comparison">
            {{ t('changes', { from: comparison.older.revision, to: comparison.newer.revision }) }}
          </h3>
          <label class="check soft compare-with">
            {{ t('compareWith') }}
            <select v-model="against" class="input compact">
              <option v-for="number in others" :key="number" :value="number">
                {{ t('revision', { revision: number }) }}
              </option>
            </select>
          </label>
        </div>
        <LoadState :of="other" />
        <DifferenceList
          v-if="comparison"
          :before="comparison.older.choices"
          :after="comparison.newer.choices"
          :book="comparison.book"
        />
      </section>
      <section class="card">
        <h3>{{ t(shown.value.form.choices.length ? 'all' : 'abandon') }}</h3>
        <ChoiceList :rows="shown.value.form.choices.map((choice) => ({ choice }))" :book />
      </section>
    </template>
  </div>
</template>

<style>
.compare-with > .input {
  width: auto;
  color: var(--ink);
}
</style>
