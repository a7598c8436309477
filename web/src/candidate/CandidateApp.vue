<script setup lang="ts">
import { nextTick, useTemplateRef, watch } from 'vue'
import { useRoute } from 'vue-router'
import { useLoading } from '@/api/loading'
import { catalog } from '@/ui/language'
import EntrancePage from './account/EntrancePage.vue'

import IdleWatch from './account/IdleWatch.vue'
import { loadSite, resume, session } from './account/session'
import { announcement } from './announce'
import LoadState from './LoadState.vue'
import SiteHeader from './SiteHeader.vue'

const t = catalog({
  skip: ['跳到主要内容', 'Skip to the content'],
  verify: ['核验回执', 'Check a receipt'],
  zone: ['所有时间均为北京时间，以服务器为准', 'All times are Beijing time, by the server’s clock'],
})
const route = useRoute()
const main = useTemplateRef<HTMLElement>('main')
const start = useLoading(
  () => null,
  () => Promise.all([loadSite(), resume(route.path === '/activate')]),
)

// As after a real page load, the keyboard and the screen reader start again from the content.
watch([() => route.path, session], async () => {
  await nextTick()
  main.value?.focus({ preventScroll: true })
  announcement.value = document.title
})
</script>

<template>
  <a class="skip-link button" href="#main" @click.prevent="main?.focus()">{{ t('skip') }}</a>
  <SiteHeader />
  <main id="main" ref="main" tabindex="-1">
    <div v-if="!start.value" class="page narrow"><LoadState :of="start" /></div>
    <RouterView v-else-if="session || route.meta.public" :key="String(route.params.code)" />
    <EntrancePage v-else :key="route.path" :activating="route.path === '/activate'" />
    <IdleWatch v-if="start.value && session" />
  </main>
  <footer v-if="!(session && route.params.code)" class="site-footer soft small screen-only">
    <span>{{ t('zone') }}</span>
    <RouterLink to="/verify">{{ t('verify') }}</RouterLink>
  </footer>
  <p class="unseen" aria-live="polite">{{ announcement }}</p>
</template>

<style>
#app {
  display: flex;
  flex-direction: column;
  min-height: 100vh;
}
main {
  flex: 1;
}
.page {
  width: 100%;
  max-width: 1240px;
  margin: 0 auto;
  padding: var(--space-3);
}
.page.narrow {
  max-width: 560px;
}
.page.medium {
  max-width: 880px;
}
.skip-link {
  position: fixed;
  top: -60px;
  left: var(--space-2);
  z-index: 9;
}
.skip-link:focus {
  top: var(--space-2);
}
.site-footer {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: var(--space-2) var(--space-4);
  padding: var(--space-5) var(--space-4);
}
@media (min-width: 720px) {
  .page {
    padding: var(--space-5);
  }
}
@media print {
  #app {
    display: block;
  }
  .page {
    padding: 0;
  }
  .skip-link {
    display: none;
  }
}
</style>
