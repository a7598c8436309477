<script setup lang="ts">
import { computed } from 'vue'
import type { Offer } from '@/api/types'
import UiIcon from '@/ui/UiIcon.vue'
import RowNote from '../form/RowNote.vue'
import { reason } from '../problems'
import MajorFacts from './MajorFacts.vue'
import OfferHeading from './OfferHeading.vue'
import { t } from './text'

/** `row` is the offer's place in the form, or 0. */
const props = defineProps<{ offer: Offer; single: boolean; row: number; open: boolean }>()
const emit = defineEmits<{ pick: [offer: Offer] }>()

const addable = computed(() => props.open && !props.offer.closed && !props.row)
const action = computed(() => {
  if (props.row) return t('chosen', { row: props.row })
  if (props.single) return addable.value ? t('add') : ''
  return t(addable.value ? 'choose' : 'look')
})
const name = computed(
  () => `${props.offer.college_name} ${(props.single ? props.offer.majors[0]?.name : props.offer.group) ?? ''}`,
)
</script>

<template>
  <li class="offer-result deferred">
    <OfferHeading :college="offer.college" :group="offer.group" :heading="offer" />
    <button
      v-if="action"
      class="button compact"
      :class="{ tinted: addable, taken: row }"
      :aria-label="`${action} ${name}`"
      @click="emit('pick', offer)"
    >
      <UiIcon v-if="row || addable" :name="row ? 'check' : 'add'" />{{ action }}
    </button>
    <div class="offer-result-majors">
      <div v-for="major in offer.majors" :key="major.code">
        <MajorFacts :code="major.code" :major />
        <RowNote v-if="major.closed && !offer.closed" tone="bad" :text="reason(major.closed)" />
      </div>
      <p v-if="!single" class="soft small">{{ t('all', { majors: offer.major_count, seats: offer.seats }) }}</p>
      <RowNote v-if="offer.closed" tone="bad" :text="reason(offer.closed)" />
    </div>
  </li>
</template>

<style>
.offer-result {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 2px var(--space-2);
  padding: var(--space-3) var(--space-4);
}
.offer-result > .button {
  align-self: start;
  gap: 2px;
  padding-right: 10px;
}
.offer-result > .taken {
  border-color: transparent;
  background: var(--good-tint);
  color: var(--good);
}
.offer-result-majors {
  display: grid;
  grid-column: 1 / -1;
  gap: var(--space-1);
}
</style>
