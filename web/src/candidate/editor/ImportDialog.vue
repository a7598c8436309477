<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { useLoading } from '@/api/loading'
import type { Choice, SheetReading } from '@/api/types'
import UiDialog from '@/ui/UiDialog.vue'
import UiFile from '@/ui/UiFile.vue'
import { announcement } from '../announce'
import ChoiceList from '../form/ChoiceList.vue'
import { useDesk } from '../form/desk'
import { useNotes } from '../form/notes'
import LoadState from '../LoadState.vue'
import AdjustField from './AdjustField.vue'
import SheetProblems from './SheetProblems.vue'
import { t } from './text'

const emit = defineEmits<{ close: [] }>()
const { batch, session, path, draft, edits, book, single } = useDesk()
const pasted = ref('')
const source = shallowRef<Blob>()
watch(pasted, (text) => (source.value = text.trim() ? new Blob([text]) : undefined))

const reading = useLoading(
  () => source.value,
  async (body) => body && session.call<SheetReading>(`${path}/sheet`, { body }),
  200,
)
const silent = computed(() => !single && reading.current?.choices.some((choice) => choice.adjust === undefined))
const adjust = ref(batch.value.adjust_required || undefined)
const choices = computed(() => reading.current?.choices.map((choice) => ({ adjust: adjust.value, ...choice })) ?? [])
const { rows } = useNotes(() => choices.value)

const { shape, majors_per_choice: most } = batch.value
const columns = [
  '院校代码',
  shape === 'groups' && '专业组代码',
  most && (single ? '专业代码' : `专业1…专业${most}`),
  !single && '服从调剂',
]

function use(list: Choice[]) {
  edits.apply(list)
  announcement.value = t('imported', { count: choices.value.length })
  emit('close')
}
</script>

<template>
  <UiDialog :title="t('importTitle')" wide @close="emit('close')">
    <p class="soft small">{{ t('importHint', { columns: columns.filter(Boolean).join('、') }) }}</p>
    <UiFile
      v-model="pasted"
      :choose="t('chooseFile')"
      :paste="t('paste')"
      accept=".xlsx,.xlsm,.xls,.csv,.txt"
      @file="source = $event"
    />
    <LoadState v-if="source" :of="reading" strict />
    <SheetProblems :problems="reading.current?.problems" tone="bad" :title="t('sheetFaults')" />
    <SheetProblems :problems="reading.current?.doubts" tone="warn" :title="t('sheetDoubts')" />
    <AdjustField v-if="silent" v-model="adjust" />
    <div v-if="rows.length">
      <h3 role="status">{{ t('preview', { count: rows.length }) }}</h3>
      <ChoiceList :rows :book />
    </div>
    <template v-if="rows.length" #actions>
      <button v-if="draft.choices.length" class="button" @click="use([...draft.choices, ...choices])">
        {{ t('append') }}
      </button>
      <button class="button primary" @click="use(choices)">{{ t(draft.choices.length ? 'replace' : 'use') }}</button>
    </template>
  </UiDialog>
</template>
