<script setup lang="ts">
import { computed, ref } from 'vue'
import { say } from '@/ui/language'
import UiDialog from '@/ui/UiDialog.vue'
import UiField from '@/ui/UiField.vue'
import UiForm from '@/ui/UiForm.vue'
import { ask, me, type Api, type Role } from '../api'
import PlacePicker from '../parts/PlacePicker.vue'
import { attempt, roles, t } from '../words'

const emit = defineEmits<{ invited: [invitation: Api['Invitation']] }>()
const login = ref('')
const name = ref('')
const role = ref<Role>(me.value?.invites.find((r) => r !== 'province') ?? 'class')
const scope = ref(me.value?.scope ?? [])
const depth = computed(() => ['district', 'school', 'class'].indexOf(role.value) + 1)

const invite = () =>
  attempt(async () => {
    const body = { login: login.value, name: name.value, role: role.value, scope: scope.value.slice(0, depth.value) }
    emit('invited', await ask('/staff', { body }))
  })
</script>

<template>
  <UiDialog :title="t('邀请工作人员', 'Invite staff')">
    <UiForm :submit="t('生成邀请码', 'Issue an invitation')" :action="invite">
      <UiField v-model="name" :label="t('姓名', 'Name')" maxlength="20" />
      <UiField
        v-model="login"
        :label="t('账号', 'Login')"
        :hint="t('3 至 40 位字母或数字', '3 to 40 letters or digits')"
      />
      <label class="choice">
        {{ t('角色', 'Role') }}
        <select v-model="role" class="input">
          <option v-for="r in me?.invites" :key="r" :value="r">{{ say(roles[r]) }}</option>
        </select>
      </label>
      <div v-if="depth" class="choice">
        {{ t('管理范围', 'Scope') }}
        <PlacePicker v-model="scope" :deepest="depth" />
      </div>
    </UiForm>
  </UiDialog>
</template>
