<script setup lang="ts">
import { ref } from 'vue'
import { say } from '@/ui/language'
import { moment } from '@/ui/time'
import UiIcon from '@/ui/UiIcon.vue'
import { ask, type Api } from '../api'
import { useFilters, usePages } from '../filters'
import CodeDialog from '../parts/CodeDialog.vue'
import LoadState from '../parts/LoadState.vue'
import PageTurner from '../parts/PageTurner.vue'
import ReasonDialog from '../parts/ReasonDialog.vue'
import { roles, t, wholePlace } from '../words'
import InviteDialog from './InviteDialog.vue'

const q = useFilters().text('q')
const { loading: staff, trail } = usePages<Api['StaffList']>(
  () => '/staff',
  () => ({ q: q.value }),
)
const inviting = ref(false)
const resetting = ref<Api['Member']>()
const toggling = ref<Api['Member']>()
const invitation = ref<Api['Invitation']>()
const activation = `${location.origin}/console/activate`
const statuses = {
  invited: { name: ['待激活', 'Invited'], tone: 'warn' },
  active: { name: ['正常', 'Active'], tone: 'good' },
  disabled: { name: ['已停用', 'Disabled'], tone: 'plain' },
} as const

function invited(issued: Api['Invitation']) {
  inviting.value = false
  resetting.value = undefined
  invitation.value = issued
  staff.reload()
}
async function reset(reason: string) {
  invited(await ask(`/staff/${resetting.value?.login ?? ''}/reset`, { body: { reason } }))
}
async function toggle(reason: string) {
  const disabled = toggling.value?.status !== 'disabled'
  await ask(`/staff/${toggling.value?.login ?? ''}/access`, { body: { reason, disabled } })
  staff.reload()
}
const accessOf = (member: Api['Member']) => (member.status === 'disabled' ? t('启用', 'Enable') : t('停用', 'Disable'))
</script>

<template>
  <div class="page-head">
    <h1>{{ t('工作人员', 'Staff') }}</h1>
    <div class="cluster">
      <input
        v-model="q"
        class="input compact"
        type="search"
        :aria-label="t('搜索', 'Search')"
        :placeholder="t('姓名或账号', 'Name or login')"
      />
      <button class="button compact primary" @click="inviting = true">
        <UiIcon name="add" />{{ t('邀请', 'Invite') }}
      </button>
    </div>
  </div>
  <LoadState :of="staff" />
  <template v-if="staff.value">
    <div class="card sheet">
      <table v-if="staff.value.members.length">
        <thead>
          <tr>
            <th>{{ t('姓名', 'Name') }}</th>
            <th class="on-wide">{{ t('角色', 'Role') }}</th>
            <th>{{ t('管理范围', 'Scope') }}</th>
            <th>{{ t('状态', 'Status') }}</th>
            <th class="on-wide">{{ t('最近登录', 'Last sign-in') }}</th>
            <th class="figure">{{ t('操作', 'Actions') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="member in staff.value.members" :key="member.login">
            <td>
              {{ member.name }} <span class="code">{{ member.login }}</span>
            </td>
            <td class="on-wide">{{ say(roles[member.role]) }}</td>
            <td>{{ wholePlace(member.scope) }}</td>
            <td>
              <span class="tag" :class="`tone-${statuses[member.status].tone}`">{{
                say(statuses[member.status].name)
              }}</span>
            </td>
            <td class="soft on-wide">{{ member.signed_in ? moment(member.signed_in, 'minute') : '—' }}</td>
            <td v-if="member.overseen" class="figure">
              <button class="button compact quiet" @click="resetting = member">{{ t('重置', 'Reset') }}</button>
              <button class="button compact quiet" @click="toggling = member">{{ accessOf(member) }}</button>
            </td>
            <td v-else class="figure soft small">{{ t('由命令行管理', 'From the command line') }}</td>
          </tr>
        </tbody>
      </table>
      <p v-else class="empty">
        {{ q ? t('没有符合条件的工作人员。', 'Nobody matches.') : t('没有工作人员。', 'No staff.') }}
      </p>
    </div>
    <PageTurner v-model="trail" :next="staff.value.next" :busy="staff.busy" />
  </template>
  <InviteDialog v-if="inviting" @invited="invited" @close="inviting = false" />
  <ReasonDialog
    v-if="resetting"
    :title="resetting.name"
    :submit="t('重置并生成邀请码', 'Reset, and invite again')"
    :act="reset"
    @close="resetting = undefined"
  >
    <p>{{ t('原密码和动态口令立即失效。', 'Their password and authenticator stop working at once.') }}</p>
  </ReasonDialog>
  <ReasonDialog
    v-if="toggling"
    :title="toggling.name"
    :submit="accessOf(toggling)"
    :act="toggle"
    @close="toggling = undefined"
  />
  <CodeDialog
    v-if="invitation"
    :title="t('邀请码', 'Invitation code')"
    :holder="invitation.login"
    :code="invitation.code"
    :expires="invitation.expires"
    @close="invitation = undefined"
  >
    {{ t('请交给本人，在 {url} 激活。', 'Hand it to them. They activate at {url}.', { url: activation }) }}
  </CodeDialog>
</template>
