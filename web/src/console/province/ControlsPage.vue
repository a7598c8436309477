<script setup lang="ts">
import { ref } from 'vue'
import { say, type Phrase } from '@/ui/language'
import { moment } from '@/ui/time'
import UiField from '@/ui/UiField.vue'
import UiIcon from '@/ui/UiIcon.vue'
import { ask, type Api } from '../api'
import { useAnswer } from '../filters'
import LoadState from '../parts/LoadState.vue'
import ReasonDialog from '../parts/ReasonDialog.vue'
import { t } from '../words'

const features: Record<Api['Feature'], { name: Phrase; without: Phrase }> = {
  search: {
    name: ['搜索招生计划', 'Plan search'],
    without: ['考生仍可以输入代码填报。', 'Candidates can still enter codes.'],
  },
  sheets: {
    name: ['导入和导出志愿表', 'Importing and exporting lists'],
    without: ['考生仍可以逐个添加志愿。', 'Candidates can still add choices one by one.'],
  },
  history: {
    name: ['账号记录和历史版本', 'History and earlier revisions'],
    without: ['记录照常保存，只是暂时看不到。', 'All is still recorded, and only not shown.'],
  },
  receipts: {
    name: ['回执', 'Receipts'],
    without: ['暂时不能打印，以后任何一版都可以补打。', 'Any revision’s receipt can be had afterwards.'],
  },
  notices: {
    name: ['短信通知', 'Text messages'],
    without: ['通知暂缓，24 小时内开启会补发。验证码不受影响。', 'They wait for up to a day. Codes still go out.'],
  },
}

const controls = useAnswer<Api['Controls']>(() => '/controls', { every: 10_000 })
const switching = ref<Api['Switch']>()
const lifting = ref<Api['Block']>()
const blocking = ref<{ network: string; minutes: number }>()
const verb = ({ on }: Api['Switch']) => (on ? t('关闭', 'Switch off') : t('开启', 'Switch on'))

const change = (path: string, body: object) => async (reason: string) => {
  await ask(path, { body: { ...body, reason } })
  controls.reload()
}
</script>

<template>
  <div class="page-head">
    <h1>{{ t('开关与封禁', 'Switches and blocks') }}</h1>
    <button class="button compact primary" @click="blocking = { network: '', minutes: 60 }">
      <UiIcon name="add" />{{ t('封禁网络', 'Block a network') }}
    </button>
  </div>
  <LoadState :of="controls" />
  <template v-if="controls.value">
    <div class="card sheet">
      <h2>{{ t('次要功能', 'Lesser features') }}</h2>
      <table>
        <tbody>
          <tr v-for="item in controls.value.switches" :key="item.feature">
            <td>{{ say(features[item.feature].name) }}</td>
            <td>
              <span v-if="item.on" class="tag tone-good">{{ t('已开启', 'On') }}</span>
              <span v-else class="tag tone-warn">{{ t('已关闭', 'Off') }}</span>
            </td>
            <td class="prose soft">{{ t('关闭时：', 'While off: ') }}{{ say(features[item.feature].without) }}</td>
            <td class="figure">
              <button class="button compact quiet" @click="switching = item">{{ verb(item) }}</button>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <div class="card sheet">
      <h2>{{ t('已封禁的网络', 'Blocked networks') }}</h2>
      <table v-if="controls.value.blocks.length">
        <thead>
          <tr>
            <th>{{ t('网络', 'Network') }}</th>
            <th>{{ t('原因', 'Reason') }}</th>
            <th>{{ t('操作人', 'By') }}</th>
            <th>{{ t('开始', 'Since') }}</th>
            <th>{{ t('结束', 'Until') }}</th>
            <th class="figure">{{ t('操作', 'Actions') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="block in controls.value.blocks" :key="block.network">
            <td class="code">{{ block.network }}</td>
            <td class="prose">{{ block.reason }}</td>
            <td>{{ block.operator }}</td>
            <td class="soft">{{ moment(block.since, 'minute') }}</td>
            <td class="soft">{{ block.until ? moment(block.until, 'minute') : t('直到解除', 'Until lifted') }}</td>
            <td class="figure">
              <button class="button compact quiet" @click="lifting = block">{{ t('解除', 'Lift') }}</button>
            </td>
          </tr>
        </tbody>
      </table>
      <p v-else class="empty">{{ t('没有封禁任何网络。', 'No network is blocked.') }}</p>
    </div>
  </template>
  <ReasonDialog
    v-if="switching"
    :title="say(features[switching.feature].name)"
    :submit="verb(switching)"
    :act="change('/switches', { feature: switching.feature, on: !switching.on })"
    @close="switching = undefined"
  />
  <ReasonDialog
    v-if="lifting"
    :title="lifting.network"
    :submit="t('解除封禁', 'Lift the block')"
    :act="change('/blocks/lifting', { network: lifting.network })"
    @close="lifting = undefined"
  />
  <ReasonDialog
    v-if="blocking"
    :title="t('封禁网络', 'Block a network')"
    :submit="t('封禁', 'Block')"
    :act="change('/blocks', blocking)"
    @close="blocking = undefined"
  >
    <p>
      {{
        t(
          '一个地址后面可能是整所学校。封禁后，那里的考生不能登录，也不能保存。',
          'A whole school may be behind one address. Nobody there can then sign in or save.',
        )
      }}
    </p>
    <UiField v-model="blocking.network" :label="t('地址或网段', 'Address or network')" hint="203.0.113.0/24" />
    <label class="stack tight">
      <strong>{{ t('时长', 'For how long') }}</strong>
      <select v-model="blocking.minutes" class="input">
        <option :value="10">{{ t('10 分钟', '10 minutes') }}</option>
        <option :value="60">{{ t('1 小时', 'An hour') }}</option>
        <option :value="1440">{{ t('1 天', 'A day') }}</option>
        <option :value="0">{{ t('直到解除', 'Until lifted') }}</option>
      </select>
    </label>
  </ReasonDialog>
</template>
