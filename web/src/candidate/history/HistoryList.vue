<script setup lang="ts">
import { ref } from 'vue'
import { useLoading } from '@/api/loading'
import type { Happening, History } from '@/api/types'
import { say } from '@/ui/language'
import { moment } from '@/ui/time'
import { useSession } from '../account/session'
import { counts } from '../form/standing'
import { useBatches } from '../home/batches'
import LoadState from '../LoadState.vue'
import { explain } from '../problems'
import { kinds, t } from './text'

/** With `code`, it lists that batch's revisions alone. */
const props = defineProps<{ code?: string }>()
const session = useSession()
const batches = useBatches()
const cursors = ref([0])
const stored = (code = '') => batches.drafts.get(code)?.stored
const history = useLoading(
  () => [cursors.value[0], stored(props.code)?.revision].join(),
  () => session.call<History>(`/history?before=${cursors.value[0] ?? 0}${props.code ? `&batch=${props.code}` : ''}`),
)

function line(item: Happening) {
  const { kind, count, times = 1, reason } = item
  const batch = batches.list.find(({ code }) => code === item.batch)
  const form = stored(item.batch)
  return {
    ...item,
    what: count === 0 ? t('abandon') : say(kinds[kind] ?? [kind, kind]),
    details: [
      !props.code && (batch?.name ?? item.batch),
      count && t('count', { count }),
      kind === 'save_refused' && reason && explain({ code: reason }),
      times > 1 && t('times', { times }),
    ],
    counting: batch && form && form.revision === item.revision && counts(batch, form),
    tone: reason ? 'bad' : item.revision ? 'info' : 'plain',
  }
}
</script>

<template>
  <LoadState :of="history" />
  <template v-if="history.value">
    <ol v-if="history.value.items.length" class="timeline">
      <li v-for="(item, i) in history.value.items.map(line)" :key="i" :class="`tone-${item.tone}`">
        <p class="cluster">
          <RouterLink v-if="item.revision" :to="`/batches/${item.batch}/revisions/${item.revision}`">
            <strong>{{ t('revision', { revision: item.revision }) }}</strong>
          </RouterLink>
          <strong>{{ item.what }}</strong>
          <span>{{ item.details.filter(Boolean).join(' · ') }}</span>
          <span v-if="item.counting" class="tag tone-good">{{ t('counts') }}</span>
        </p>
        <p class="soft small">{{ [moment(item.at, 'full'), item.device, item.address].filter(Boolean).join(' · ') }}</p>
      </li>
    </ol>
    <p v-else class="soft">{{ t('none') }}</p>
    <div v-if="cursors.length > 1 || history.value.next" class="cluster apart">
      <button class="button" :disabled="cursors.length === 1" @click="cursors.shift()">{{ t('later') }}</button>
      <button
        class="button"
        :disabled="!history.value.next || history.busy"
        @click="cursors.unshift(history.value.next ?? 0)"
      >
        {{ t('earlier') }}
      </button>
    </div>
  </template>
</template>

<style>
.timeline > li {
  position: relative;
  margin-left: 5px;
  padding: 0 0 var(--space-4) 20px;
  border-left: 2px solid var(--line);
  font-size: var(--text-m);
}
.timeline > li:last-child {
  padding-bottom: 0;
  border-color: transparent;
}
.timeline > li::before {
  position: absolute;
  top: 6px;
  left: -7px;
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: var(--tone);
  box-shadow: 0 0 0 6px var(--surface);
  content: '';
}
.timeline .cluster {
  row-gap: 0;
}
.timeline a {
  line-height: 24px;
}
</style>
