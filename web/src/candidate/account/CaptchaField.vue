<script setup lang="ts">
import { ref } from 'vue'
import { asProblem } from '@/api/request'
import UiField from '@/ui/UiField.vue'
import { explain } from '../problems'
import type { Captcha } from './captcha'
import { t } from './text'

const props = defineProps<{ of: Captcha }>()
const answer = defineModel<string>({ required: true })
const error = ref('')

async function renew(spoken: boolean) {
  error.value = ''
  await props.of.renew(spoken).catch((failure: unknown) => (error.value = explain(asProblem(failure))))
}
</script>

<template>
  <div v-if="of.id" class="stack tight">
    <audio v-if="of.spoken" class="captcha" :src="of.media" :aria-label="t('captchaSound')" controls />
    <img v-else class="captcha" :src="of.media" :alt="t('captchaPicture')" width="240" height="80" />
    <div class="cluster">
      <button type="button" class="button quiet compact" @click="renew(of.spoken)">{{ t('another') }}</button>
      <button type="button" class="button quiet compact" @click="renew(!of.spoken)">
        {{ t(of.spoken ? 'seeIt' : 'hearIt') }}
      </button>
    </div>
    <UiField v-model="answer" :label="t('captcha')" :hint="t('captchaHint')" :error inputmode="numeric" />
  </div>
</template>

<style>
.captcha {
  max-width: 100%;
}
img.captcha {
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: #fff;
}
</style>
