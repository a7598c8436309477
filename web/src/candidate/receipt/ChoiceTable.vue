<script setup lang="ts">
import { computed } from 'vue'
import type { Choice } from '@/api/types'
import type { Book } from '../plan/book'
import { fee } from '../plan/facts'
import { t } from './text'

/** Without a book it shows the codes alone, which are what a receipt signs. */
const props = defineProps<{ choices: Choice[]; book?: Book }>()
const adjustable = computed(() => props.choices.some((choice) => choice.adjust !== undefined))

function majors(choice: Choice) {
  return (choice.majors ?? []).map((code) => {
    const major = props.book?.major(choice, code)
    return { code, name: major?.name, note: major && [fee(major), major.remarks].filter(Boolean).join('，') }
  })
}
</script>

<template>
  <table v-if="choices.length" class="choice-table">
    <thead>
      <tr>
        <th>{{ t('order') }}</th>
        <th>{{ t('college') }}</th>
        <th>{{ t('majors') }}</th>
        <th v-if="adjustable">{{ t('adjust') }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(choice, i) in choices" :key="i">
        <th scope="row">{{ i + 1 }}</th>
        <td>
          <span class="code">{{ choice.college }}</span> {{ book?.heading(choice)?.college_name }}
          <div v-if="choice.group" class="soft">{{ t('group') }} {{ choice.group }}</div>
        </td>
        <td>
          <div v-for="{ code, name, note } in majors(choice)" :key="code">
            <span class="code">{{ code }}</span> {{ name }} <small class="soft">{{ note }}</small>
          </div>
        </td>
        <td v-if="adjustable">{{ t(choice.adjust ? 'yes' : 'no') }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style>
.choice-table {
  width: 100%;
  border-collapse: collapse;
  font-size: var(--text-s);
}
.choice-table th,
.choice-table td {
  padding: 6px;
  border-bottom: 1px solid var(--line);
  text-align: left;
  vertical-align: top;
}
.choice-table thead th {
  border-bottom: 1.5px solid var(--ink);
  white-space: nowrap;
}
.choice-table td:first-of-type {
  width: 32%;
}
.choice-table tr {
  break-inside: avoid;
}
@media print {
  .choice-table {
    font-size: 8.5pt;
    line-height: 1.35;
  }
  .choice-table th,
  .choice-table td {
    padding: 3px 6px;
  }
}
</style>
