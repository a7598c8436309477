<script setup lang="ts">
import { computed, ref } from 'vue'
import { useLoading } from '@/api/loading'
import type { Choice } from '@/api/types'
import UiDialog from '@/ui/UiDialog.vue'
import { useDesk } from '../form/desk'
import RowNote from '../form/RowNote.vue'
import LoadState from '../LoadState.vue'
import MajorFacts from '../plan/MajorFacts.vue'
import OfferHeading from '../plan/OfferHeading.vue'
import { findCollege } from '../plan/queries'
import { reason } from '../problems'
import AdjustField from './AdjustField.vue'
import RankedMajors from './RankedMajors.vue'
import { t } from './text'

/** With no `action`, the majors are only on show. */
const props = defineProps<{ choice: Choice; action?: string }>()
const emit = defineEmits<{ close: []; done: [choice: Choice] }>()
const { batch, session, book } = useDesk()
const most = batch.value.majors_per_choice
const majors = ref([...new Set(props.choice.majors)])
const adjust = ref(batch.value.adjust_required || props.choice.adjust)
const ranking = !!props.action && most > 0
const ordering = ref(false)
const filter = ref('')
const tried = ref(false)

const offered = useLoading(
  () => null,
  async () => {
    const { offers } = await findCollege(batch.value, session.me, props.choice.college)
    book.learn(offers)
    return offers.find(({ group }) => group === props.choice.group)?.majors ?? []
  },
)
const shown = computed(() =>
  offered.value?.filter(({ code, name }) => `${code} ${name}`.includes(filter.value.trim().toUpperCase())),
)
const lacking = computed(() => {
  if (most && !majors.value.length) return reason({ code: 'no_majors' })
  return adjust.value === undefined ? reason({ code: 'adjust_missing' }) : ''
})

function finish() {
  tried.value = true
  if (!lacking.value)
    emit('done', { ...props.choice, majors: most ? [...majors.value] : undefined, adjust: adjust.value })
}
</script>

<template>
  <UiDialog :title="t(ranking ? 'pickTitle' : 'offered')" wide @close="emit('close')">
    <OfferHeading :college="choice.college" :group="choice.group" :heading="book.heading(choice)" />
    <div v-if="ranking" class="segments picker-switch">
      <button :aria-pressed="!ordering" @click="ordering = false">{{ t('offered') }}</button>
      <button :aria-pressed="ordering" @click="ordering = true">
        {{ t('ranked', { count: majors.length, most }) }}
      </button>
    </div>
    <div class="picker" :class="{ ranking, ordering }">
      <div class="picker-offered stack tight">
        <input
          v-if="(offered.value?.length ?? 0) > 12"
          v-model="filter"
          class="input"
          type="search"
          :aria-label="t('narrow')"
          :placeholder="t('narrow')"
        />
        <LoadState :of="offered" />
        <ul class="offered divided" :tabindex="ranking ? undefined : 0" :aria-label="t('offered')">
          <li v-for="major in shown" :key="major.code">
            <label>
              <input
                v-if="ranking"
                v-model="majors"
                type="checkbox"
                :value="major.code"
                :disabled="!majors.includes(major.code) && (!!major.closed || majors.length >= most)"
              />
              <span>
                <MajorFacts :code="major.code" :major />
                <RowNote v-if="major.closed" tone="bad" :text="reason(major.closed)" />
              </span>
              <b v-if="majors.includes(major.code)" class="tag tone-info" aria-hidden="true">{{
                majors.indexOf(major.code) + 1
              }}</b>
            </label>
          </li>
        </ul>
      </div>
      <div v-if="ranking" class="picker-order">
        <h3>{{ t('ranked', { count: majors.length, most }) }}</h3>
        <p class="soft small">{{ t('rankedHint') }}</p>
        <RankedMajors v-model="majors" :name-of="(code: string) => book.majorName(choice, code)" />
      </div>
    </div>
    <template v-if="action" #actions>
      <AdjustField v-model="adjust" class="picker-adjust" />
      <p v-if="tried && lacking" class="field-error picker-adjust" role="alert">{{ lacking }}</p>
      <button class="button" @click="emit('close')">{{ t('cancel') }}</button>
      <button class="button primary" @click="finish">{{ action }}</button>
    </template>
  </UiDialog>
</template>

<style>
.offered label {
  display: flex;
  align-items: flex-start;
  gap: var(--space-3);
  padding: var(--space-2) 0;
}
.offered label > input {
  margin-top: 2px;
}
.offered label > span {
  flex: 1;
  min-width: 0;
}
.dialog-actions > .picker-adjust {
  width: 100%;
}
@media (max-width: 719px) {
  .picker.ranking {
    min-height: 40vh;
  }
  .ordering > .picker-offered,
  .picker:not(.ordering) > .picker-order,
  .picker-order > h3 {
    display: none;
  }
}
@media (min-width: 720px) {
  .segments.picker-switch {
    display: none;
  }
  .picker.ranking {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 330px;
    align-items: start;
    gap: var(--space-5);
  }
  .picker-order {
    position: sticky;
    top: 0;
  }
  .dialog-actions > .adjust-field {
    width: auto;
    flex: 1;
  }
}
</style>
