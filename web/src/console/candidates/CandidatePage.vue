<script setup lang="ts">
import { computed, ref } from 'vue'
import { RouterLink } from 'vue-router'
import { moment } from '@/ui/time'
import UiIcon from '@/ui/UiIcon.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { ask, askChange, is, type Api } from '../api'
import { batches, useAnswer } from '../filters'
import LoadState from '../parts/LoadState.vue'
import ReasonDialog from '../parts/ReasonDialog.vue'
import StateTag from '../parts/StateTag.vue'
import { fieldName, fieldOrder, t } from '../words'
import CorrectDialog from './CorrectDialog.vue'
import NewCode from './NewCode.vue'

const props = defineProps<{ number: string }>()
const path = `/candidates/${encodeURIComponent(props.number)}`
const candidate = useAnswer<Api['Candidate']>(() => path)
const doing = ref<'correct' | 'reveal' | 'reset' | 'suspend'>()
const revealed = ref<Api['Fields']>()
const outcome = ref<Api['Changed']>()
const fields = computed(() => ({ ...candidate.value?.fields, ...revealed.value }))

function changed(answer: Api['Changed']) {
  outcome.value = answer
  revealed.value = undefined
}
async function change(action: string, body: object) {
  changed(await askChange(`${path}/${action}`, { base_revision: candidate.value?.revision, ...body }))
}
async function reveal(reason: string) {
  revealed.value = (await ask<Api['Revealed']>(`${path}/reveal`, { body: { reason } })).fields
}
function close() {
  doing.value = undefined
  candidate.reload()
}
</script>

<template>
  <UiNotice v-if="outcome" :tone="outcome.invalid_forms ? 'warn' : 'good'" role="status">
    {{ t('已保存，并记入审计记录。', 'Saved, and put on record.') }}
    <template v-if="outcome.invalid_forms">
      {{ t('更正后有志愿不再符合规则，请通知考生修改。', 'A form is now against the rules: tell the candidate.') }}
    </template>
  </UiNotice>
  <LoadState :of="candidate" />
  <template v-if="candidate.value && candidate.problem?.status !== 404">
    <div class="page-head">
      <div class="cluster">
        <h1>{{ fields['姓名'] }}</h1>
        <span class="code">{{ number }}</span>
        <span v-if="candidate.value.suspended" class="tag tone-bad">{{ t('已暂停', 'Suspended') }}</span>
        <span v-if="candidate.value.active" class="tag tone-good">{{ t('已激活', 'Activated') }}</span>
        <StateTag v-else state="not_activated" />
      </div>
      <div class="cluster">
        <template v-if="is('district', 'province')">
          <RouterLink class="button compact" :to="`${path}/timeline`">{{ t('时间线', 'Timeline') }}</RouterLink>
          <button class="button compact" @click="doing = 'suspend'">
            {{ candidate.value.suspended ? t('恢复资格', 'Restore') : t('暂停资格', 'Suspend') }}
          </button>
          <button class="button compact" @click="doing = 'reset'">{{ t('重置密码', 'Reset password') }}</button>
        </template>
        <button class="button compact primary" @click="doing = 'correct'">
          <UiIcon name="edit" />{{ t('更正信息', 'Correct') }}
        </button>
      </div>
    </div>
    <div class="dossier">
      <section class="card stack">
        <div class="cluster apart">
          <h2>{{ t('报名信息', 'Registration') }}</h2>
          <button v-if="!revealed" class="button compact tinted" @click="doing = 'reveal'">
            {{
              is('district', 'province')
                ? t('查看完整信息', 'Reveal')
                : t('查看手机号和地址', 'Reveal phone and address')
            }}
          </button>
        </div>
        <dl class="facts">
          <template v-for="name in fieldOrder.filter((field) => field in fields)" :key="name">
            <dt>{{ fieldName(name) }}</dt>
            <dd>{{ fields[name] || '—' }}</dd>
          </template>
        </dl>
      </section>
      <section class="stack tight">
        <div class="card sheet">
          <h2>{{ t('各批次状态', 'Batches') }}</h2>
          <table>
            <thead>
              <tr>
                <th>{{ t('批次', 'Batch') }}</th>
                <th>{{ t('状态', 'State') }}</th>
                <th>{{ t('最后保存', 'Last saved') }}</th>
                <th>{{ t('截止', 'Deadline') }}</th>
              </tr>
            </thead>
            <tbody>
              <tr v-for="form in candidate.value.forms" :key="form.batch">
                <td>{{ batches.find((b) => b.code === form.batch)?.name ?? form.batch }}</td>
                <td><StateTag :state="form.state" /></td>
                <td class="soft">{{ form.saved_at ? moment(form.saved_at) : '—' }}</td>
                <td class="soft">{{ moment(form.closes, 'minute') }}</td>
              </tr>
            </tbody>
          </table>
        </div>
        <p class="soft small">
          <UiIcon name="lock" />
          {{
            t(
              '志愿只能由考生本人填写，这里看不到，也改不了。',
              'Only the candidate files. Choices are neither shown nor changed here.',
            )
          }}
        </p>
      </section>
    </div>

    <CorrectDialog v-if="doing === 'correct'" :candidate="candidate.value" :path @changed="changed" @close="close" />
    <ReasonDialog
      v-if="doing === 'reveal'"
      :title="t('查看个人信息', 'Reveal personal data')"
      :submit="t('查看', 'Reveal')"
      :act="reveal"
      @close="doing = undefined"
    />
    <ReasonDialog
      v-if="doing === 'reset'"
      :title="t('重置密码', 'Reset password')"
      :submit="t('重置并生成激活码', 'Reset, and issue a code')"
      :act="(reason) => change('reset', { reason })"
      @close="close"
    >
      <UiNotice tone="warn">
        {{
          t(
            '请先当面核对考生的证件。原密码立即失效，考生会被退出登录。',
            'Check their ID in person first. The password ends at once, and so does their session.',
          )
        }}
      </UiNotice>
    </ReasonDialog>
    <ReasonDialog
      v-if="doing === 'suspend'"
      :title="candidate.value.suspended ? t('恢复填报资格', 'Restore') : t('暂停填报资格', 'Suspend')"
      :submit="t('确定', 'Confirm')"
      :act="(reason) => change('suspension', { reason, suspended: !candidate.value?.suspended })"
      @close="close"
    >
      <p>
        {{
          t(
            '暂停期间考生不能保存，封存时其志愿不计入。',
            'While suspended they cannot save, and at the seal their form does not count.',
          )
        }}
      </p>
    </ReasonDialog>
  </template>
  <NewCode
    v-if="outcome?.code && !doing"
    :issued="outcome"
    :holder="`${fields['姓名']} ${number}`"
    @close="outcome.code = undefined"
  />
</template>

<style>
.dossier {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  align-items: start;
  gap: var(--space-4);
}
@media (max-width: 1100px) {
  .dossier {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
