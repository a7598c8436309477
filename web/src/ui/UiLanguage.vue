<script setup lang="ts">
import { computed } from 'vue'
import { language } from './language'

const other = computed(() => (language.value === 'en' ? 'zh-CN' : 'en'))
</script>

<template>
  <button :lang="other" @click="language = other">{{ other === 'en' ? 'English' : '中文' }}</button>
</template>
