<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { phase } from '../home/phase'
import AbandonDialog from './AbandonDialog.vue'
import { sameChoices } from './choices'
import ConflictDialog from './ConflictDialog.vue'
import { useDesk } from './desk'
import FormStanding from './FormStanding.vue'
import { useShortcut } from './shortcut'
import { awaitsConfirming } from './standing'
import { t } from './text'

const { batch, draft, editable, page } = useDesk()
const [route, router] = [useRoute(), useRouter()]
const abandoning = ref(false)
const comparing = ref(false)

watch(
  () => draft.stale,
  (stale) => (comparing.value = stale),
  { immediate: true },
)

// After the deadline too the save is sent: the server is the judge, and records a late attempt.
function save(): void {
  if (draft.choices.length) void draft.submit({ act: 'save', choices: draft.choices })
  else abandoning.value = true
}

// It comes after the last choice, which on a phone is dozens of screens down.
const toConfirming = () => document.getElementById('confirming')?.focus()

// One button, whose job changes, so that the keyboard's focus stays put through a save.
const action = computed(() => {
  const { pending, stored } = draft
  const newer = pending?.act === 'save' ? !sameChoices(pending.choices, draft.choices) : !pending && draft.edited
  if (draft.stale) return { label: t('compare'), primary: true, run: () => (comparing.value = true) }
  // Once only confirming is left, edits that can no longer be saved must not hide it.
  const lastChance = phase(batch.value) === 'confirming' && !pending && awaitsConfirming(batch.value, stored)
  if (newer && !lastChance) return { label: t('save'), primary: editable.value, run: save }
  if (pending || stored.unsettled)
    return { label: t(draft.unknown || !draft.sending ? 'retry' : 'save'), run: (): void => void draft.retry() }
  const review = () => void router.push(`${page}/review`)
  if (awaitsConfirming(batch.value, stored))
    return { label: t('toConfirm'), primary: true, run: route.path === `${page}/review` ? toConfirming : review }
  return stored.state === 'saved' && route.path === page ? { label: t('toReview'), run: review } : undefined
})

useShortcut('s', () => {
  if (action.value?.run === save) save()
  return true
})
</script>

<template>
  <section class="save-bar screen-only" :aria-label="t('status')">
    <div class="page">
      <FormStanding :batch :draft role="status" />
      <button
        v-if="action"
        class="button"
        :class="{ primary: action.primary }"
        :aria-disabled="draft.sending"
        @click="draft.sending || action.run()"
      >
        {{ action.label }}
      </button>
    </div>
    <AbandonDialog v-if="abandoning" @close="abandoning = false" />
    <ConflictDialog v-if="comparing" @close="comparing = false" @save="save" />
  </section>
</template>

<style>
.save-bar {
  position: fixed;
  right: 0;
  bottom: 0;
  left: 0;
  z-index: 3;
  padding-bottom: env(safe-area-inset-bottom);
  border-top: 1px solid var(--line);
  background: var(--surface);
  box-shadow: 0 -4px 16px rgb(23 32 51 / 7%);
}
.save-bar > .page {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: var(--space-2);
  min-height: 68px;
  padding-top: var(--space-2);
  padding-bottom: var(--space-2);
}
.save-bar > .page > .button {
  flex: none;
  padding: 0 var(--space-3);
}
.save-bar > .page > .primary {
  min-width: 88px;
}
@media (min-width: 720px) {
  .save-bar > .page > .button {
    min-width: 160px;
  }
}
</style>
