<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { moment } from '@/ui/time'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { useDesk } from '../form/desk'
import { phase } from '../home/phase'
import { explain } from '../problems'
import ConfirmDialog from './ConfirmDialog.vue'
import { t } from './text'

const { batch, draft, page, unconfirmable } = useDesk()
const asking = ref(false)
watch(
  () => draft.stored.revision,
  () => (asking.value = false),
)

const confirmed = computed(() => draft.stored.state === 'confirmed')
const needed = computed(() => batch.value.counts === 'confirmed')
const deadline = computed(() => ({ at: moment(batch.value.confirm_closes, 'minute') }))
const left = computed(() => (batch.value.unconfirms ?? Infinity) - draft.stored.unconfirms)
const allowance = computed(() =>
  left.value === Infinity ? '' : t(left.value > 0 ? 'left' : 'noneLeft', { left: left.value }),
)
const title = computed(() => (confirmed.value ? t('unconfirm') : t('confirm', { revision: draft.stored.revision })))

const possible = computed(() =>
  confirmed.value ? unconfirmable.value : ['open', 'confirming'].includes(phase(batch.value)),
)
// While editing is open, unsaved edits must be dealt with first. Afterwards they must not stand in the way.
const blocked = computed(
  () => draft.unknown || !!draft.pending || (!confirmed.value && draft.edited && phase(batch.value) === 'open'),
)
</script>

<template>
  <section id="confirming" class="card stack" tabindex="-1">
    <p v-if="confirmed"><UiIcon name="lock" /> {{ t('locked') }} {{ possible ? allowance : '' }}</p>
    <p v-else-if="possible">{{ t(needed ? 'required' : 'optional', deadline) }} {{ allowance }}</p>
    <UiNotice v-if="draft.refusal && !draft.pending && !draft.edited && !asking" tone="bad">{{
      explain(draft.refusal)
    }}</UiNotice>
    <div class="cluster">
      <button
        v-if="possible"
        class="button"
        :class="{ primary: !confirmed }"
        :aria-disabled="blocked"
        @click="asking = !blocked"
      >
        {{ title }}
      </button>
      <RouterLink class="button" :to="`${page}/revisions/${draft.stored.revision}/receipt`"
        ><UiIcon name="print" />{{ t('receipt') }}</RouterLink
      >
    </div>
    <ConfirmDialog v-if="asking" :act="confirmed ? 'unconfirm' : 'confirm'" :title @close="asking = false">
      <UiNotice v-if="confirmed && needed" tone="warn">{{ t('unconfirmRisk', deadline) }}</UiNotice>
      <p v-else-if="confirmed">{{ t('unconfirmBody') }}</p>
      <p v-else>
        {{
          t('confirmBody', {
            batch: batch.name,
            count: draft.stored.choices.length,
            at: moment(draft.stored.saved_at ?? ''),
          })
        }}
      </p>
      <p v-if="allowance" class="soft">{{ allowance }}</p>
    </ConfirmDialog>
  </section>
</template>
