<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import { asProblem, type Problem } from '@/api/request'
import { download } from '@/ui/download'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { announcement } from '../announce'
import { useDesk } from '../form/desk'
import { useShortcut } from '../form/shortcut'
import { explain } from '../problems'
import ImportDialog from './ImportDialog.vue'
import { t } from './text'

const brief = defineModel<boolean>('brief', { required: true })
const { batch, session, path, draft, edits, editable } = useDesk()
const importing = ref(false)
const failure = shallowRef<Problem>()

function travel(forward: boolean) {
  if (!editable.value || !(forward ? edits.future : edits.past).length) return
  edits[forward ? 'redo' : 'undo']()
  announcement.value = t(forward ? 'redone' : 'undone')
}

// In a field the keys undo typing.
function shortcut(event: KeyboardEvent) {
  const typing = (event.target as Element).matches('input:not([type=checkbox]), textarea')
  if (!typing) travel(event.shiftKey || event.key === 'y')
  return !typing
}
useShortcut('z', shortcut)
useShortcut('y', shortcut)

async function save() {
  failure.value = undefined
  try {
    const file = await session.call<Blob>(`${path}/list`, { body: { choices: draft.choices }, answer: 'blob' })
    download(`${batch.value.name}.xlsx`, file)
  } catch (error) {
    failure.value = asProblem(error)
  }
}
</script>

<template>
  <div class="list-toolbar">
    <h2 id="my-choices" tabindex="-1">
      {{ t('mine') }} <span class="soft">{{ draft.choices.length }} / {{ batch.choices }}</span>
    </h2>
    <template v-if="editable">
      <button class="button quiet compact" :aria-disabled="!edits.past.length" @click="travel(false)">
        <UiIcon name="undo" />{{ t('undo') }}
      </button>
      <button
        class="button quiet compact"
        :aria-label="t('redo')"
        :title="t('redo')"
        :aria-disabled="!edits.future.length"
        @click="travel(true)"
      >
        <UiIcon name="redo" />
      </button>
      <button class="button quiet compact" @click="importing = true"><UiIcon name="upload" />{{ t('import') }}</button>
    </template>
    <button class="button quiet compact" @click="save"><UiIcon name="download" />{{ t('download') }}</button>
    <label v-if="editable" class="check soft"><input v-model="brief" type="checkbox" />{{ t('brief') }}</label>
    <UiNotice v-if="failure" tone="bad">{{ explain(failure) }}</UiNotice>
    <ImportDialog v-if="importing && editable" @close="importing = false" />
  </div>
</template>

<style>
.list-toolbar {
  position: sticky;
  top: calc(var(--band, 0px) + 59px); /* under the editor's switch */
  z-index: 1;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  padding: var(--space-1) var(--space-2) var(--space-1) var(--space-1);
  border-bottom: 1px solid var(--line);
  border-radius: var(--radius-l) var(--radius-l) 0 0;
  background: var(--surface);
}
.list-toolbar > h2 > .soft {
  font-size: var(--text-m);
  font-weight: 400;
}
.list-toolbar > .button,
.list-toolbar > .check {
  gap: var(--space-1);
  padding: 0 6px;
  font-size: 0.875rem;
}
.list-toolbar > .check > input {
  width: 16px;
  height: 16px;
}
.list-toolbar > .notice {
  width: 100%;
}
/* English words are longer, and the bar must stay on one line. */
@media (max-width: 420px) {
  :lang(en) .list-toolbar > .button:not([title]) > .icon {
    display: none;
  }
}
@media (max-width: 999px) {
  .list-toolbar > h2 {
    position: absolute;
    opacity: 0;
    pointer-events: none;
  }
}
@media (min-width: 1000px) {
  .list-toolbar {
    top: var(--band, 0);
    gap: var(--space-1);
    padding: 10px var(--space-3) 10px var(--space-4);
  }
  .list-toolbar > h2 {
    margin-right: auto;
  }
}
</style>
