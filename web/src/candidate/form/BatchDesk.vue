<script setup lang="ts">
import { toRef } from 'vue'
import { useRoute } from 'vue-router'
import type { Batch } from '@/api/types'
import BackLink from '../BackLink.vue'
import BatchClock from '../home/BatchClock.vue'
import BatchTags from '../home/BatchTags.vue'
import { provideDesk } from './desk'
import type { Draft } from './draft'
import SaveBar from './SaveBar.vue'
import { t } from './text'

const props = defineProps<{ batch: Batch; draft: Draft }>()
const { page } = provideDesk(toRef(props, 'batch'), props.draft)
const route = useRoute()
</script>

<template>
  <div class="batch-desk" :class="{ practising: batch.practice }">
    <p v-if="batch.practice" class="practice-band screen-only">{{ t('practice') }}</p>
    <div class="batch-head screen-only">
      <div class="page">
        <div class="cluster">
          <BackLink />
          <h1>{{ batch.name }}</h1>
          <BatchTags :batch />
        </div>
        <BatchClock :batch />
        <nav :aria-label="t('pages')">
          <RouterLink :to="page" :class="{ here: route.path === page }">{{ t('edit') }}</RouterLink>
          <RouterLink :to="`${page}/review`" exact-active-class="here">{{ t('review') }}</RouterLink>
          <RouterLink :to="`${page}/revisions`" :class="{ here: route.path.startsWith(`${page}/revisions`) }">
            {{ t('revisions') }}
          </RouterLink>
        </nav>
      </div>
    </div>
    <RouterView :key="route.path" />
    <SaveBar />
  </div>
</template>

<style>
/* Whatever gets the focus is scrolled clear of the bars that stay on screen. */
html {
  scroll-padding: 140px 0 100px;
}
@media screen {
  .batch-desk {
    padding-bottom: 84px;
  }
}
.practising {
  --band: 28px;
}
.practice-band {
  position: sticky;
  top: 0;
  z-index: 3;
  overflow: hidden;
  background: var(--accent);
  font-size: var(--text-s);
  font-weight: 700;
  line-height: var(--band);
  text-align: center;
  white-space: nowrap;
}
.batch-head {
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}
.batch-head > .page {
  display: grid;
  align-items: center;
  gap: var(--space-1) var(--space-4);
  padding-top: var(--space-3);
  padding-bottom: 0;
}
.batch-head h1 {
  font-size: 1.25rem;
}
.batch-head .back-link {
  margin-right: var(--space-1);
  padding-right: var(--space-3);
}
.batch-head nav {
  display: flex;
  grid-column: 1 / -1;
}
.batch-head nav > a {
  flex: 1;
  padding: 10px 0 8px;
  border-bottom: 3px solid transparent;
  color: var(--ink-soft);
  font-size: var(--text-m);
  text-align: center;
  text-decoration: none;
}
.batch-head nav > .here {
  border-color: var(--brand);
  color: var(--brand);
  font-weight: 600;
}
@media (min-width: 720px) {
  .batch-head > .page {
    grid-template-columns: minmax(0, 1fr) auto;
  }
  .batch-head nav {
    gap: 32px;
  }
  .batch-head nav > a {
    flex: none;
  }
}
</style>
