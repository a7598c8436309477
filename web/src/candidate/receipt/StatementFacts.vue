<script setup lang="ts">
import type { Statement } from '@/api/types'
import { moment } from '@/ui/time'
import { t } from './text'

defineProps<{ statement: Statement }>()
</script>

<template>
  <dl class="facts statement">
    <dt>{{ t('candidate') }}</dt>
    <dd>
      <strong>{{ statement.name }}</strong> {{ statement.exam_number }}
    </dd>
    <dt>{{ t('batch') }}</dt>
    <dd>
      {{ statement.batch_name }} <span v-if="statement.practice" class="tag tone-warn">{{ t('practice') }}</span>
    </dd>
    <dt>{{ t('revision') }}</dt>
    <dd>{{ t(statement.state, { revision: statement.revision, count: statement.count }) }}</dd>
    <dt>{{ t('time') }}</dt>
    <dd>{{ t('beijing', { at: moment(statement.saved_at, 'full') }) }}</dd>
    <dt>{{ t('entry') }}</dt>
    <dd>
      <span class="code">{{ statement.entry }}</span>
    </dd>
    <dt>{{ t('digest') }}</dt>
    <dd>
      <span class="code">{{ statement.digest }}</span>
    </dd>
  </dl>
</template>

<style>
.facts.statement {
  row-gap: var(--space-1);
}
.statement .code {
  font-size: 0.75em;
  word-break: break-all;
}
</style>
