<script setup lang="ts">
import { ref } from 'vue'
import { asProblem } from '@/api/request'
import UiField from '@/ui/UiField.vue'
import { explain } from '../problems'
import { t } from './text'

/** `sent` is the id of the code on its way, if there is one. `perhaps` is for a server that does not say if one went. */
const props = defineProps<{ sent: string; send: () => Promise<void>; perhaps?: boolean }>()
const answer = defineModel<string>({ required: true })
const error = ref('')
const busy = ref(false)

async function ask() {
  if (busy.value) return
  busy.value = true
  error.value = ''
  await props.send().catch((failure: unknown) => (error.value = explain(asProblem(failure))))
  busy.value = false
}
</script>

<template>
  <div class="stack tight">
    <UiField
      v-model="answer"
      :label="t('phoneCode')"
      :hint="t('phoneCodeHint')"
      :error
      inputmode="numeric"
      autocomplete="one-time-code"
    />
    <p class="small" role="status">{{ sent ? t(perhaps ? 'codePerhapsSent' : 'codeSent') : '' }}</p>
    <div>
      <button type="button" class="button compact" :aria-busy="busy" @click="ask">
        {{ t(sent ? 'sendAgain' : 'sendCode') }}
      </button>
    </div>
  </div>
</template>
