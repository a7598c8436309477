<script setup lang="ts">
import type { Major } from '@/api/types'
import { facts, lowest } from './facts'
import { t } from './text'

/** Once a major is `chosen`, what helped to choose it is left out. `quoted` remarks stand in a warning beside it. */
defineProps<{ code: string; major?: Major; chosen?: boolean; quoted?: boolean }>()
</script>

<template>
  <span class="major">
    <span class="major-name"
      >{{ major?.name }} <span class="code">{{ code }}</span></span
    >
    <template v-if="major">
      <span class="major-facts detail">
        <span v-for="fact in facts(major)" :key="fact">{{ fact }}</span>
        <span v-if="major.requirement && !chosen">{{ t('requirement', { subjects: major.requirement }) }}</span>
      </span>
      <span v-if="major.remarks && !quoted" class="major-remarks detail">{{ major.remarks }}</span>
      <span v-if="major.past?.length && !chosen" class="major-past">
        <span v-for="year in major.past" :key="year.year"
          ><b>{{ t('past', { year: year.year }) }}</b> {{ lowest(year) }}</span
        >
      </span>
    </template>
  </span>
</template>

<style>
.major {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 var(--space-3);
  min-width: 0;
}
.major-name {
  flex: 1 1 100%;
  font-size: var(--text-m);
}
.major-facts {
  display: flex;
  flex-wrap: wrap;
  gap: 0 10px;
  color: var(--ink-soft);
  font-size: var(--text-s);
}
.major-remarks {
  width: 100%;
  color: var(--warn);
  font-size: var(--text-s);
}
.major-past {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1);
  width: 100%;
  margin: var(--space-1) 0 2px;
  font-size: 0.75rem;
  line-height: 1.35;
}
.major-past > span {
  padding: 2px 4px;
  border-radius: 6px;
  background: var(--page);
  white-space: nowrap;
}
.major-past b {
  display: block;
  color: var(--ink-soft);
  font-weight: 400;
}
</style>
