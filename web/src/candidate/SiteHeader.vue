<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { catalog } from '@/ui/language'
import UiDialog from '@/ui/UiDialog.vue'
import UiLanguage from '@/ui/UiLanguage.vue'
import { session, site } from './account/session'
import { useBatches } from './home/batches'

const t = catalog({
  site: ['志愿填报', 'University choices'],
  signOut: ['退出', 'Sign out'],
  question: ['还有修改没有保存', 'Some edits are not saved'],
  consequence: [
    '“{batches}”里有未保存或结果未知的修改，请不要当作已经生效。退出后它们会加密留在这台设备上，别人看不到，你再次在这里登录时可以继续。',
    'Edits in {batches} are unsaved, or not known to be saved: do not count on them. They stay on this device, encrypted, for your next sign-in here.',
  ],
  stay: ['返回', 'Go back'],
  leave: ['仍然退出', 'Sign out anyway'],
})
const router = useRouter()
const unsaved = ref<string[]>([])

function ask() {
  unsaved.value = useBatches().unsaved.map((batch) => batch.name)
  if (!unsaved.value.length) signOut()
}

function signOut() {
  unsaved.value = []
  void session.value?.signOut('signed_out')
  void router.push('/')
}
</script>

<template>
  <header class="site-header screen-only">
    <div class="page">
      <RouterLink to="/" class="site-name">
        <img src="/icon.svg" alt="" width="28" height="28" />
        <span>{{ site?.name || t('site') }}</span>
      </RouterLink>
      <strong v-if="session" class="site-person">{{ session.me.name }}</strong>
      <UiLanguage class="button quiet compact" />
      <button v-if="session" class="button compact" @click="ask">{{ t('signOut') }}</button>
    </div>
    <UiDialog v-if="session && unsaved.length" :title="t('question')" @close="unsaved = []">
      <p>{{ t('consequence', { batches: unsaved.join('、') }) }}</p>
      <template #actions>
        <button class="button" @click="signOut">{{ t('leave') }}</button>
        <button class="button primary" @click="unsaved = []">{{ t('stay') }}</button>
      </template>
    </UiDialog>
  </header>
</template>

<style>
.site-header {
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}
.site-header > .page {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  padding-top: var(--space-2);
  padding-bottom: var(--space-2);
}
.site-header > .page > .button {
  flex: none;
}
.site-name {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  min-width: 28px;
  margin-right: auto;
  color: inherit;
  font-weight: 700;
  text-decoration: none;
}
.site-name span,
.site-person {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.site-person {
  flex: none;
  max-width: 30%;
  padding-left: var(--space-2);
  font-size: 0.875rem;
}
</style>
