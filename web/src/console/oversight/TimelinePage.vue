<script setup lang="ts">
import { RouterLink } from 'vue-router'
import type { Phrase } from '@/ui/language'
import { moment } from '@/ui/time'
import type { Tone } from '@/ui/tone'
import UiPrint from '@/ui/UiPrint.vue'
import { is, type Api } from '../api'
import { batches, usePages } from '../filters'
import LoadState from '../parts/LoadState.vue'
import PageTurner from '../parts/PageTurner.vue'
import { actions, fieldName, results, t, wholePlace, word } from '../words'

const props = defineProps<{ number: string }>()
const path = `/candidates/${encodeURIComponent(props.number)}`
const { loading: timeline, trail } = usePages<Api['Timeline']>(
  () => `${path}/timeline`,
  () => ({}),
  { cursor: 'before' },
)

const kinds: Record<string, Phrase> = {
  ...actions,
  save: ['保存志愿', 'Saved'],
  confirm: ['确认志愿', 'Confirmed'],
  unconfirm: ['取消确认', 'Unconfirmed'],
  activate: ['激活账号', 'Activated'],
  password: ['修改密码', 'Changed the password'],
  register: ['登记，签发激活码', 'Registered, with a code'],
  correct: ['档案变更', 'Profile changed'],
  reissue: ['签发新激活码', 'New code issued'],
  remove: ['移出名册', 'Removed'],
  signed_in: ['登录', 'Signed in'],
  sign_in_failed: ['登录失败', 'Sign-in failed'],
  save_refused: ['保存未成功', 'Save refused'],
}
const refusals: Record<string, Phrase> = {
  window_closed: ['已过截止时间', 'after the deadline'],
  window_not_open: ['尚未开放', 'before the opening'],
  against_rules: ['不符合规则', 'against the rules'],
  stale_revision: ['页面上不是最新版本', 'made from an older revision'],
  form_locked: ['已确认锁定', 'the form was confirmed'],
  batch_sealed: ['批次已封存', 'the batch was sealed'],
  suspended: ['资格已暂停', 'suspended'],
  not_listed: ['不在本轮名单内', 'not listed for this round'],
  nothing_to_confirm: ['没有可确认的志愿', 'nothing to confirm'],
  not_confirmed: ['志愿尚未确认', 'the form was not confirmed'],
  no_unconfirms_left: ['取消确认的次数已用完', 'no unconfirming was left'],
  too_fast: ['本人请求过于频繁', 'over the candidate’s own rate limit'],
  busy: ['系统限流', 'over a shared rate limit'],
  address_blocked: ['所在网络被封禁', 'the network was blocked'],
  unsettled: ['按时送达，但当时未能确认', 'in time, but not settled then'],
  unavailable: ['系统暂时不可用', 'the system was unavailable'],
  internal: ['系统出错', 'a fault of the system'],
}

const tone = (m: Api['Moment']): Tone =>
  /refused|failed/.test(m.kind) ? 'bad' : m.source === 'staff' ? 'warn' : m.batch ? 'info' : 'plain'

function detail(m: Api['Moment']) {
  return [
    m.batch && (batches.value.find((b) => b.code === m.batch)?.name ?? m.batch),
    m.revision && t('第 {n} 版', 'revision {n}', { n: m.revision }),
    m.fields?.map(fieldName).join('、'),
    m.source === 'event' && m.reason ? word(refusals, m.reason) : m.reason,
    m.first &&
      (m.times ?? 0) > 1 &&
      t('自 {at} 起共 {n} 次', '{n} times since {at}', { n: m.times ?? 0, at: moment(m.first) }),
    m.result && m.result !== 'done' && word(results, m.result),
  ]
    .filter(Boolean)
    .join(' · ')
}
</script>

<template>
  <LoadState :of="timeline" />
  <template v-if="timeline.value">
    <div class="page-head">
      <div>
        <h1>{{ timeline.value.name }} · {{ t('时间线', 'Timeline') }}</h1>
        <p class="soft">{{ number }} · {{ wholePlace(timeline.value.place) }}</p>
      </div>
      <div class="cluster screen-only">
        <RouterLink v-if="!is('auditor')" class="button compact" :to="path">{{
          t('考生信息', 'Candidate')
        }}</RouterLink>
        <UiPrint class="compact" />
      </div>
    </div>
    <div class="card sheet">
      <table>
        <thead>
          <tr>
            <th>{{ t('北京时间', 'Beijing time') }}</th>
            <th>{{ t('事件', 'Event') }}</th>
            <th>{{ t('详情', 'Detail') }}</th>
            <th>{{ t('来源', 'From') }}</th>
            <th class="on-wide">{{ t('摘要', 'Digest') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(m, i) in timeline.value.moments" :key="i">
            <td class="soft">{{ moment(m.at) }}</td>
            <td>
              <span class="tag" :class="`tone-${tone(m)}`">{{ word(kinds, m.kind) }}</span>
            </td>
            <td class="prose">{{ detail(m) }}</td>
            <td>
              {{ m.agent }} <span class="code">{{ m.address }}</span>
            </td>
            <td class="code on-wide" :title="m.digest">{{ m.digest?.slice(0, 12) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <PageTurner v-model="trail" :next="timeline.value.next" :busy="timeline.busy">
      {{
        t(
          '摘要可与考生的回执核对。志愿内容不在这里显示。',
          'A digest can be held against the candidate’s receipt. Choices are not shown.',
        )
      }}
    </PageTurner>
  </template>
</template>
