<script setup lang="ts">
import { ref } from 'vue'
import UiIcon from './UiIcon.vue'

defineProps<{ choose: string; paste: string; accept: string }>()
const pasted = defineModel<string>({ required: true })
const emit = defineEmits<{ file: [file: File] }>()
const name = ref('')

function chosen(event: Event) {
  const input = event.target as HTMLInputElement
  const file = input.files?.[0]
  if (!file) return
  name.value = file.name
  emit('file', file)
  // Or choosing the same file again, after mending it, would do nothing.
  input.value = ''
}
</script>

<!-- A file, or text pasted in its place. -->
<template>
  <div class="cluster">
    <label class="button file-choice">
      <UiIcon name="upload" />{{ choose }}
      <input class="unseen" type="file" :accept @change="chosen" />
    </label>
    <span class="soft small">{{ name }}</span>
  </div>
  <label class="file-paste">
    {{ paste }}
    <textarea v-model="pasted" class="input" rows="3" spellcheck="false" @input="name = ''" />
  </label>
</template>

<style>
.file-choice {
  position: relative;
}
.file-choice:focus-within {
  outline: 3px solid var(--brand);
  outline-offset: 2px;
}
.file-paste {
  font-size: var(--text-m);
  font-weight: 600;
}
.file-paste > .input {
  display: block;
  margin-top: var(--space-1);
  font-size: 1rem;
  font-weight: 400;
  resize: vertical;
}
</style>
