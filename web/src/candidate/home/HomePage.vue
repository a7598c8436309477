<script setup lang="ts">
import { computed } from 'vue'
import { useLoading } from '@/api/loading'
import { useSession } from '../account/session'
import LoadState from '../LoadState.vue'
import { useTitle } from '../title'
import BatchCard from './BatchCard.vue'
import { useBatches } from './batches'
import { phase, type Phase } from './phase'
import { t } from './text'

const { me } = useSession()
const batches = useBatches()
const loading = useLoading(
  () => null,
  () => batches.load(),
)
useTitle(() => t('home'))

const urgency: Phase[] = ['confirming', 'open', 'upcoming', 'closed']
const cards = computed(() =>
  [...batches.list]
    .sort((a, b) => urgency.indexOf(phase(a)) - urgency.indexOf(phase(b)) || +a.practice - +b.practice)
    .flatMap((batch) => {
      const draft = batches.drafts.get(batch.code)
      return draft ? [{ batch, draft }] : []
    }),
)

const facts = (
  [
    ['exam_number', me.exam_number],
    ['id_number', me.id_number],
    ['sex', me.sex],
    ['phone', me.phone],
    ['district', me.district],
    ['school', [me.school, me.class].join(' ').trim()],
    ['track', me.track],
    ['subjects', me.subjects.join(' ')],
    ['qualifications', me.qualifications?.join(' ')],
    ['score', me.score?.toString()],
    ['rank', me.rank?.toLocaleString('en')],
    ['addressee', me.addressee],
    ['address', me.address],
    ['postcode', me.postcode],
  ] as const
).filter(([, value]) => value)
</script>

<template>
  <div class="page home">
    <h1>{{ t('hello', { name: me.name }) }}</h1>
    <section class="stack">
      <h2 class="unseen">{{ t('batches') }}</h2>
      <LoadState v-if="!cards.length || loading.problem" :of="loading" />
      <ul v-if="cards.length" class="stack">
        <BatchCard v-for="card in cards" :key="card.batch.code" v-bind="card" />
      </ul>
      <p v-else-if="loading.value" class="card soft">{{ t('none') }}</p>
    </section>
    <section class="card stack">
      <h2>{{ t('registration') }}</h2>
      <dl class="facts">
        <template v-for="[name, value] in facts" :key="name">
          <dt>{{ t(name) }}</dt>
          <dd>{{ value }}</dd>
        </template>
      </dl>
      <p class="soft small">{{ t('wrong') }} {{ me.address && t('letter') }}</p>
      <div class="cluster">
        <RouterLink class="button" to="/history">{{ t('history') }}</RouterLink>
        <RouterLink class="button" to="/password">{{ t('password') }}</RouterLink>
      </div>
    </section>
  </div>
</template>

<style>
.home {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: start;
  gap: var(--space-4);
}
.home h1 {
  grid-column: 1 / -1;
  padding: var(--space-2) var(--space-1) 0;
}
.home > .card .button {
  flex: auto;
}
@media (min-width: 1000px) {
  .home {
    grid-template-columns: minmax(0, 1fr) 360px;
    column-gap: var(--space-5);
  }
}
</style>
