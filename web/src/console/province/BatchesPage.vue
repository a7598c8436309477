<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import { RouterLink } from 'vue-router'
import { now } from '@/ui/clock'
import { moment } from '@/ui/time'
import UiDialog from '@/ui/UiDialog.vue'
import UiForm from '@/ui/UiForm.vue'
import UiIcon from '@/ui/UiIcon.vue'
import { ask, type Api } from '../api'
import { batches, loadBatches } from '../filters'
import ReasonDialog from '../parts/ReasonDialog.vue'
import { attempt, number, t, word } from '../words'
import ExtendDialog from './ExtendDialog.vue'
import { jobKinds } from './jobs'
import JobView from './JobView.vue'
import SettingsDialog from './SettingsDialog.vue'

type Action = 'settings' | 'extend' | 'withdraw' | 'seal' | 'reopen' | 'export'
const doing = ref<Action>()
const chosen = shallowRef<Api['Batch']>()
const job = shallowRef<Api['Job']>()
const format = ref('xlsx')
const refresh = () => attempt(loadBatches)
void refresh()

function begin(action: Action, batch?: Api['Batch']) {
  doing.value = action
  chosen.value = batch
}
function started(running: Api['Job']) {
  doing.value = undefined
  job.value = running
}
async function start(what: string, body?: object) {
  started(await ask(`/batches/${chosen.value?.code ?? ''}/${what}`, { method: 'POST', body }))
}
const closed = (b: Api['Batch']) => Date.parse(b.closes) <= now.value
function phase(b: Api['Batch']) {
  if (b.sealed) return { tone: 'info', name: t('已封存', 'Sealed') }
  if (closed(b)) return { tone: 'warn', name: t('已截止', 'Closed') }
  return Date.parse(b.opens) > now.value
    ? { tone: 'plain', name: t('未开始', 'Not open') }
    : { tone: 'good', name: t('填报中', 'Open') }
}
</script>

<template>
  <div class="page-head">
    <h1>{{ t('批次与封存', 'Batches') }}</h1>
    <button class="button compact primary" @click="begin('settings')">
      <UiIcon name="add" />{{ t('新建批次', 'New batch') }}
    </button>
  </div>
  <p v-if="!batches.length" class="card empty">{{ t('还没有批次。', 'There is no batch yet.') }}</p>
  <section v-for="b in batches" :key="b.code" class="card stack" :aria-label="b.name">
    <div class="page-head">
      <div class="cluster">
        <h2>{{ b.name }}</h2>
        <span class="code">{{ b.code }}</span>
        <span class="tag" :class="`tone-${phase(b).tone}`">{{ phase(b).name }}</span>
      </div>
      <div v-if="b.sealed" class="cluster">
        <button class="button compact" @click="begin('reopen', b)">{{ t('解除封存', 'Reopen') }}</button>
        <button class="button compact" @click="begin('seal', b)">{{ t('封存结果', 'Sealed result') }}</button>
        <button class="button compact primary" @click="begin('export', b)">{{ t('导出志愿', 'Export') }}</button>
      </div>
      <div v-else class="cluster">
        <button class="button compact" @click="begin('settings', b)">
          {{ t('设置与通知', 'Settings and notice') }}
        </button>
        <RouterLink class="button compact" :to="{ path: '/imports', query: { kind: 'plan', batch: b.code } }">
          {{ t('导入或更正计划', 'Correct the plan') }}
        </RouterLink>
        <button class="button compact" @click="begin('extend', b)">{{ t('延长截止时间', 'Extend') }}</button>
        <button class="button compact" @click="begin('withdraw', b)">
          {{ t('撤回个人延期', 'Withdraw extensions') }}
        </button>
        <button class="button compact primary" :disabled="!closed(b)" @click="begin('seal', b)">
          <UiIcon name="lock" />{{ t('封存', 'Seal') }}
        </button>
      </div>
    </div>
    <dl class="facts">
      <dt>{{ t('时间', 'Window') }}</dt>
      <dd>
        {{ moment(b.opens, 'minute') }} – {{ moment(b.settings?.closes ?? b.closes, 'minute') }}
        <span v-for="(extension, i) in b.settings?.extensions" :key="i" class="tag tone-warn">
          {{
            t('{where}延至 {at}', '{where} until {at}', {
              where: extension.district ?? t('全省', 'All'),
              at: moment(extension.until, 'minute'),
            })
          }}
        </span>
      </dd>
      <dt>{{ t('规则', 'Rules') }}</dt>
      <dd>
        {{ b.settings?.choices }} × {{ b.settings?.majors_per_choice }} ·
        {{
          b.settings?.counts === 'confirmed'
            ? t('须确认才有效', 'a confirmed form counts')
            : t('以最后一次保存为准', 'the last save counts')
        }}
        ·
        {{
          b.plan_version
            ? t('招生计划第 {v} 版，{n} 行', 'plan version {v}, {n} rows', {
                v: b.plan_version,
                n: number(b.plan_rows),
              })
            : t('还没有招生计划', 'no plan yet')
        }}
      </dd>
      <template v-if="b.notice">
        <dt>{{ t('通知', 'Notice') }}</dt>
        <dd>{{ b.notice }}</dd>
      </template>
    </dl>
  </section>

  <SettingsDialog v-if="doing === 'settings'" :batch="chosen" @started="started" @close="doing = undefined" />
  <template v-if="chosen">
    <ExtendDialog
      v-if="doing === 'extend' || doing === 'withdraw'"
      :batch="chosen"
      :withdraw="doing === 'withdraw'"
      @started="started"
      @close="doing = undefined"
    />
    <ReasonDialog
      v-if="doing === 'reopen'"
      :title="chosen.name"
      :submit="t('解除封存', 'Reopen')"
      :act="(reason) => start('reopening', { reason })"
      @close="doing = undefined"
    >
      <p>
        {{
          t(
            '解除后还须延长截止时间，考生才能再保存。',
            'Candidates can save again only once the deadline is extended too.',
          )
        }}
      </p>
    </ReasonDialog>
    <UiDialog v-if="doing === 'seal'" :title="chosen.name" @close="doing = undefined">
      <UiForm
        :submit="chosen.sealed ? t('生成结果文件', 'Write the result') : t('确认封存', 'Seal it')"
        :action="() => attempt(() => start('seal'))"
      >
        <p v-if="chosen.sealed">
          {{ t('再生成一份与封存时相同的签名结果。', 'Writes the same signed result once more.') }}
        </p>
        <p v-else>
          {{
            t(
              '封存后不再接受任何保存。系统会核对全部记录，并生成带签名的结果。',
              'No save is taken after the seal. Every record is checked, and the result is signed.',
            )
          }}
        </p>
      </UiForm>
    </UiDialog>
    <UiDialog v-if="doing === 'export'" :title="chosen.name" @close="doing = undefined">
      <UiForm :submit="t('导出', 'Export')" :action="() => attempt(() => start('exports', { format }))">
        <div class="segments">
          <button
            v-for="f in ['xlsx', 'csv', 'dbf', 'jsonl']"
            :key="f"
            type="button"
            :aria-pressed="format === f"
            @click="format = f"
          >
            {{ f }}
          </button>
        </div>
      </UiForm>
    </UiDialog>
  </template>
  <UiDialog v-if="job" wide :title="word(jobKinds, job.kind)" @close="job = undefined">
    <JobView :started="job" @ended="refresh" />
  </UiDialog>
</template>
