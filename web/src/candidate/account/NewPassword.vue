<script setup lang="ts">
import PasswordField from './PasswordField.vue'
import { t } from './text'

defineProps<{ errors: { newPassword?: string; again?: string } }>()
const password = defineModel<string>({ required: true })
const again = defineModel<string>('again', { required: true })
</script>

<template>
  <PasswordField
    v-model="password"
    :label="t('newPassword')"
    :hint="t('newPasswordHint')"
    :error="errors.newPassword"
    fresh
  />
  <PasswordField v-model="again" :label="t('again')" :error="errors.again" fresh />
</template>
