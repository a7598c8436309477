<script setup lang="ts">
import { computed, onScopeDispose, ref, watch, watchEffect } from 'vue'
import { RouterLink, RouterView, useRoute, useRouter } from 'vue-router'
import { asProblem } from '@/api/request'
import { useLoading } from '@/candidate/loading'
import { language, say } from '@/ui/language'
import UiIcon from '@/ui/UiIcon.vue'
import EntrancePage from './account/EntrancePage.vue'
import { ask, is, me, usedAt, type Api } from './api'
import { loadBatches, useAnswer } from './filters'
import LoadState from './parts/LoadState.vue'
import { sections } from './router'
import { roles, t, wholePlace } from './words'

const route = useRoute()
const router = useRouter()
const site = useAnswer<Api['Site']>(() => '/site')
const idled = ref(false)

const session = useLoading(
  () => 0,
  async () => {
    try {
      const account = await ask<Api['Me']>('/me')
      await loadBatches()
      me.value = account
      idled.value = false
    } catch (error) {
      if (asProblem(error).status !== 401) throw error
    }
  },
)

const mine = computed(() => sections.filter((section) => is(...section.roles)))
const current = computed(() => mine.value.find((section) => route.path.startsWith(section.path)))
watch([mine, () => route.name], () => {
  if (mine.value[0] && route.name === 'entrance') void router.replace(mine.value[0].path)
})
watchEffect(() => {
  document.title = `${current.value ? `${say(current.value.name)} · ` : ''}${t('志愿填报管理端', 'Filing console')}`
})

async function signOut() {
  await ask('/session', { method: 'DELETE' }).catch(asProblem)
  me.value = null
  await router.replace('/')
}

// The server ends an idle session. This takes the names off a screen that nobody is watching.
const timer = setInterval(() => {
  if (!me.value || Date.now() - usedAt.value < me.value.idle_seconds * 1000) return
  idled.value = true
  me.value = null
}, 5000)
onScopeDispose(() => clearInterval(timer))
</script>

<template>
  <div v-if="me" class="shell">
    <header class="side screen-only">
      <div class="side-name">
        <strong>{{ site.value?.name }}</strong>
        <span>{{ t('管理端', 'Console') }}</span>
      </div>
      <nav :aria-label="t('菜单', 'Menu')">
        <RouterLink
          v-for="section in mine"
          :key="section.path"
          :to="section.path"
          :class="{ here: section === current }"
        >
          <UiIcon :name="section.icon" />{{ say(section.name) }}
        </RouterLink>
      </nav>
      <div class="side-account">
        <strong>{{ me.name }}</strong>
        <span>{{ say(roles[me.role]) }} · {{ wholePlace(me.scope.slice(-2)) }}</span>
        <div class="cluster">
          <button @click="signOut">{{ t('退出', 'Sign out') }}</button>
          <button @click="language = language === 'en' ? 'zh-CN' : 'en'">{{ t('English', '中文') }}</button>
        </div>
      </div>
    </header>
    <main class="work stack"><RouterView :key="route.path" /></main>
  </div>
  <EntrancePage v-else-if="me === null && site.value" :site="site.value" :idled @entered="session.reload" />
  <main v-else class="work"><LoadState :of="site.value ? session : site" /></main>
</template>

<style>
.shell {
  display: grid;
  grid-template-columns: 216px minmax(0, 1fr);
  min-height: 100vh;
  background: linear-gradient(90deg, var(--brand-deep) 216px, transparent 0);
}
.work {
  max-width: 1440px;
  padding: var(--space-5) 32px var(--space-6);
}
.side {
  position: sticky;
  top: 0;
  display: flex;
  flex-direction: column;
  gap: var(--space-4);
  height: 100vh;
  padding: var(--space-5) var(--space-3) var(--space-4);
  background: var(--brand-deep);
  color: #c5d4f2;
}
.side strong {
  color: #fff;
}
.side :focus-visible {
  outline-color: var(--accent);
}
.side-name,
.side-account {
  display: grid;
  gap: 2px;
  padding: 0 var(--space-3);
}
.side span {
  word-break: keep-all;
}
.side span,
.side button {
  font-size: var(--text-s);
}
.side nav {
  display: grid;
  gap: 2px;
}
.side nav a {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 9px var(--space-3);
  border-radius: var(--radius);
  color: inherit;
  text-decoration: none;
  white-space: nowrap;
}
.side nav a:hover,
.side nav .here {
  background: rgb(255 255 255 / 12%);
  color: #fff;
}
.side nav .here {
  font-weight: 600;
}
.side nav .here .icon {
  color: var(--accent);
}
.side-account {
  margin-top: auto;
}
.side button {
  margin-top: var(--space-2);
  padding: var(--space-1) 10px;
  border: 1px solid rgb(255 255 255 / 30%);
  border-radius: 6px;
  background: none;
  cursor: pointer;
}
@media (max-width: 860px), print {
  .shell {
    display: block;
    background: none;
  }
  .side {
    position: static;
    flex-flow: row wrap;
    justify-content: space-between;
    height: auto;
    padding: var(--space-3) var(--space-1);
  }
  .side-name,
  .side-account {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-2);
  }
  .side {
    gap: var(--space-1);
  }
  .side-account span {
    display: none;
  }
  .side nav {
    display: flex;
    order: 1;
    width: 100%;
    overflow-x: auto;
  }
  .work {
    padding: var(--space-4);
  }
}
</style>
