<script setup lang="ts">
import { catalog } from '@/ui/language'
import UiIcon from '@/ui/UiIcon.vue'

const t = catalog({ home: ['首页', 'Home'] })
</script>

<template>
  <RouterLink to="/" class="back-link screen-only"><UiIcon name="back" />{{ t('home') }}</RouterLink>
</template>

<style>
.back-link {
  display: inline-flex;
  align-items: center;
  justify-self: start;
  min-height: 32px;
  margin-left: -4px;
  font-size: var(--text-m);
  text-decoration: none;
}
</style>
