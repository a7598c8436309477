<script setup lang="ts">
import { computed } from 'vue'
import { me, type Place } from '../api'
import { t } from '../words'
import PlaceLevel from './PlaceLevel.vue'

/** With `deepest`, a place of just that depth is to be chosen. Without, any may be. */
const props = defineProps<{ deepest?: number }>()
const place = defineModel<Place>({ required: true })
const depths = computed(() =>
  [0, 1, 2].filter((d) => d >= (me.value?.scope.length ?? 0) && d <= place.value.length && d < (props.deepest ?? 3)),
)
</script>

<template>
  <PlaceLevel
    v-for="depth in depths"
    :key="depth"
    v-model="place"
    :depth
    :none="deepest === undefined ? t('全部', 'Every ') : t('请选择', 'Choose a ')"
  />
</template>
