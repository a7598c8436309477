<script setup lang="ts">
import { computed } from 'vue'
import { say } from '@/ui/language'
import { withQuery, type Api, type Place } from '../api'
import { useAnswer } from '../filters'
import { levels, placeName } from '../words'

const props = defineProps<{ depth: number; none: string }>()
const place = defineModel<Place>({ required: true })
const above = computed(() => place.value.slice(0, props.depth))
const places = useAnswer<Api['Places']>(() => withQuery('/places', { place: above.value }))
const label = computed(() => say(levels[props.depth] ?? ['', '']))
const chosen = computed({
  get: () => place.value[props.depth] ?? null,
  set: (name) => (place.value = name === null ? above.value : [...above.value, name]),
})
</script>

<template>
  <select v-model="chosen" class="input compact" :aria-label="label">
    <option :value="null">{{ none }}{{ label.toLowerCase() }}</option>
    <option v-for="name in places.value?.names" :key="name" :value="name">{{ placeName(name) }}</option>
  </select>
</template>
