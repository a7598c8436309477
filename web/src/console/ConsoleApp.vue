<script setup lang="ts">
import { computed, onScopeDispose, ref, watch, watchEffect } from 'vue'
import { RouterLink, RouterView, useRoute, useRouter } from 'vue-router'
import { useLoading } from '@/api/loading'
import { asProblem } from '@/api/request'
import { setClock } from '@/ui/clock'
import { say } from '@/ui/language'
import UiIcon from '@/ui/UiIcon.vue'
import UiLanguage from '@/ui/UiLanguage.vue'
import UiNotice from '@/ui/UiNotice.vue'
import EntrancePage from './account/EntrancePage.vue'
import { ask, ending, is, me, usedAt, type Api } from './api'
import { loadBatches, useAnswer } from './filters'
import LoadState from './parts/LoadState.vue'
import { sections } from './router'
import { roles, t, wholePlace } from './words'

const route = useRoute()
const router = useRouter()
const site = useAnswer<Api['Site']>(() => '/site')
const stillSignedIn = ref(false)

const session = useLoading(
  () => 0,
  async () => {
    try {
      const asked = Date.now()
      const account = await ask<Api['Me']>('/me')
      setClock(account.now, asked)
      await loadBatches()
      me.value = account
      ending.value = undefined
      stillSignedIn.value = false
    } catch (error) {
      if (asProblem(error).status !== 401) throw error
    }
  },
)

const mine = computed(() => sections.filter((section) => is(...section.roles)))
const current = computed(() => mine.value.find((section) => route.path.startsWith(section.path)))
watch([mine, () => route.path], () => {
  const closed = sections.some((section) => section.path === route.path && !is(...section.roles))
  if (mine.value[0] && (route.name === 'entrance' || closed)) void router.replace(mine.value[0].path)
})
watchEffect(() => {
  document.title = `${current.value ? `${say(current.value.name)} · ` : ''}${t('志愿填报管理端', 'Filing console')}`
})

async function signOut() {
  const problem = await ask('/session', { method: 'DELETE', answer: 'text' }).then(() => undefined, asProblem)
  // The cookie would let the next person in, so this must not look like a sign-out.
  stillSignedIn.value = !!problem && problem.status !== 401
  if (stillSignedIn.value) return
  ending.value = undefined
  me.value = null
  await router.replace('/')
}

// The server ends an idle session. This takes the names off a screen that nobody is watching.
const timer = setInterval(() => {
  if (!me.value || Date.now() - usedAt.value < me.value.idle_seconds * 1000) return
  ending.value = 'idle'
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
          <UiLanguage />
        </div>
      </div>
    </header>
    <main class="work stack">
      <UiNotice v-if="stillSignedIn" tone="bad">{{
        t(
          '没有退出成功，账号仍在登录。请检查网络，再点一次“退出”。',
          'You are still signed in. Check your connection, and sign out again.',
        )
      }}</UiNotice>
      <RouterView :key="route.path" />
    </main>
  </div>
  <EntrancePage v-else-if="me === null && site.value" :site="site.value" @entered="session.reload" />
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
    flex-wrap: wrap;
    width: 100%;
  }
  .side nav a {
    gap: 6px;
    padding: var(--space-2);
  }
  .work {
    padding: var(--space-4);
  }
}
</style>
