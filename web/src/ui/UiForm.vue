<script setup lang="ts">
import { nextTick, ref, useTemplateRef, watch } from 'vue'
import { language } from './language'
import UiIcon from './UiIcon.vue'
import UiNotice from './UiNotice.vue'

/** `action` resolves to what went wrong, if anything did; that is summed up above the fields. */
const props = defineProps<{ submit: string; action: () => Promise<string[]> }>()
const busy = ref(false)
const faults = ref<string[]>([])
const summary = useTemplateRef<HTMLElement>('summary')

// They are worded already, and would stay in the language that was just left.
watch(language, () => (faults.value = []))

async function run() {
  if (busy.value) return
  busy.value = true
  faults.value = []
  try {
    faults.value = await props.action()
  } finally {
    busy.value = false
  }
  await nextTick()
  summary.value?.focus()
}
</script>

<template>
  <form class="stack" method="post" novalidate @submit.prevent="run">
    <div v-if="faults.length" ref="summary" tabindex="-1">
      <UiNotice tone="bad">
        <p v-for="fault in faults" :key="fault">{{ fault }}</p>
      </UiNotice>
    </div>
    <slot />
    <button class="button primary" :aria-busy="busy"><UiIcon v-if="busy" name="wait" />{{ submit }}</button>
  </form>
</template>
