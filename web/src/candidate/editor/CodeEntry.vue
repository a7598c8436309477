<script setup lang="ts">
import { computed, reactive, ref, useTemplateRef } from 'vue'
import { useLoading } from '@/api/loading'
import type { Choice } from '@/api/types'
import UiField from '@/ui/UiField.vue'
import { normalise } from '../account/stretch'
import { useDesk } from '../form/desk'
import RowNote from '../form/RowNote.vue'
import LoadState from '../LoadState.vue'
import MajorFacts from '../plan/MajorFacts.vue'
import OfferHeading from '../plan/OfferHeading.vue'
import { findCollege } from '../plan/queries'
import { reason } from '../problems'
import AdjustField from './AdjustField.vue'
import { t } from './text'

const emit = defineEmits<{ add: [choice: Choice] }>()
const { batch, session, book, single, rowOf } = useDesk()
const grouped = batch.value.shape === 'groups'
const most = batch.value.majors_per_choice
const form = useTemplateRef<HTMLFormElement>('form')
const typed = reactive({ college: '', group: '', majors: '' })
const adjust = ref(batch.value.adjust_required || undefined)
const tried = ref(false)

const college = computed(() => normalise(typed.college).replace(/\W/g, ''))
const group = computed(() => normalise(typed.group))
const codes = computed(() =>
  typed.majors
    .split(/[\s,，、;；]+/)
    .map(normalise)
    .filter(Boolean),
)

const lookup = useLoading(
  () => college.value,
  async (code) => (code ? (await findCollege(batch.value, session.me, code)).offers : []),
)
const offers = computed(() => lookup.value?.filter((offer) => offer.college === college.value) ?? [])
const units = computed(() => offers.value.filter((offer) => !grouped || offer.group === group.value))
const majors = computed(() =>
  codes.value.map((code) => ({
    code,
    major: units.value.flatMap((offer) => offer.majors).find((major) => major.code === code),
  })),
)

/** What keeps the codes from naming a new choice. Whether the candidate may have it, the server says beside the row. */
const fault = computed(() => {
  const offer = units.value.find((unit) => !single || unit.majors[0]?.code === codes.value[0])
  const unknown = majors.value.find(({ major }) => !major)
  if (!college.value || (grouped && !group.value) || (most && !codes.value.length)) return t('needCodes')
  if (!lookup.current) return t('notLookedUp')
  if (!offers.value.length) return reason({ code: 'unknown_college', value: college.value })
  if (!units.value.length) return reason({ code: 'unknown_group', value: group.value })
  if (unknown) return reason({ code: 'unknown_major', value: unknown.code })
  if (codes.value.length > most) return reason({ code: 'too_many_majors', value: String(most) })
  if (offer && rowOf(offer)) return reason({ code: 'repeated_choice', value: String(rowOf(offer)) })
  return !single && adjust.value === undefined ? reason({ code: 'adjust_missing' }) : ''
})

function submit() {
  // Enter goes on to the next code, for those who type a long list from paper.
  const fields = [...(form.value?.querySelectorAll<HTMLInputElement>('.input') ?? [])]
  const next = fields.find((field) => !field.value.trim())
  if (next && next !== document.activeElement) {
    next.focus()
    return
  }
  tried.value = !!fault.value
  if (fault.value) return
  book.learn(units.value)
  emit('add', {
    college: college.value,
    group: grouped ? group.value : undefined,
    majors: most ? codes.value : undefined,
    adjust: single ? undefined : adjust.value,
  })
  Object.assign(typed, { college: '', group: '', majors: '' })
  focus()
}

const focus = () => form.value?.querySelector('input')?.focus()
defineExpose({ focus })
</script>

<template>
  <form ref="form" class="code-entry stack" @submit.prevent="submit">
    <UiField v-model="typed.college" :label="t('collegeCode')" maxlength="32">
      <div class="code-entry-answer" role="status">
        <OfferHeading v-if="offers[0]" :college :heading="{ ...offers[0], group_name: undefined }" />
      </div>
    </UiField>
    <LoadState v-if="lookup.problem" :of="lookup" />
    <UiField
      v-if="grouped"
      v-model="typed.group"
      :label="t('groupCode')"
      :placeholder="offers.map((offer) => offer.group).join(' / ')"
    >
      <div class="code-entry-answer" role="status">
        <OfferHeading v-if="units[0]" :college :group :heading="units[0]" />
      </div>
    </UiField>
    <UiField
      v-if="most"
      v-model="typed.majors"
      :label="t('majorCode')"
      :hint="single ? undefined : t('majorCodes', { most })"
    >
      <div class="code-entry-answer" role="status">
        <ol v-if="units.length" :class="{ ranked: !single }">
          <li v-for="({ code, major }, i) in majors" :key="i">
            <MajorFacts v-if="major" :code :major />
            <span v-else class="soft small">{{ reason({ code: 'unknown_major', value: code }) }}</span>
            <RowNote v-if="major?.closed" tone="bad" :text="reason(major.closed)" />
          </li>
        </ol>
      </div>
    </UiField>
    <AdjustField v-if="!single" v-model="adjust" />
    <p v-if="tried && fault" class="field-error" role="alert">{{ fault }}</p>
    <button class="button primary">{{ t('add') }}</button>
  </form>
</template>

<style>
.code-entry.stack {
  gap: var(--space-2);
  padding: 0 var(--space-4) var(--space-4);
  overflow-y: auto;
}
.code-entry-answer {
  min-height: 28px;
  padding-top: var(--space-1);
}
</style>
