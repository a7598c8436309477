<script setup lang="ts">
import { computed } from 'vue'
import { moment } from '@/ui/time'
import UiNotice from '@/ui/UiNotice.vue'
import type { Api } from '../api'
import { useAnswer } from '../filters'
import LoadState from '../parts/LoadState.vue'
import { number, t } from '../words'

const health = useAnswer<Api['Health']>(() => '/health', { every: 5000 })
const sound = (shard: Api['Shard']) => !shard.trouble && !shard.broken && shard.open === shard.slots
const shards = computed(() => health.value?.shards ?? [])
const sources = computed(() => ({ elasticsearch: 'Elasticsearch', replica: t('SQL 从库', 'SQL replica'), sql: 'SQL' }))
</script>

<template>
  <h1>{{ t('系统状态', 'Health') }}</h1>
  <LoadState :of="health" />
  <template v-if="health.value">
    <div class="tiles">
      <div v-if="health.value.sharded" class="card">
        <span class="soft">{{ t('正常的分片', 'Sound shards') }}</span>
        <strong :class="shards.every(sound) ? 'tone-good' : 'tone-bad'"
          >{{ shards.filter(sound).length }} / {{ shards.length }}</strong
        >
        <span class="soft small">{{ t('{n} 名考生', '{n} candidates', { n: number(health.value.candidates) }) }}</span>
      </div>
      <div v-else class="card">
        <span class="soft">{{ t('存储', 'Storage') }}</span>
        <strong>SQLite</strong>
        <span class="soft small">{{
          t('{n} 名考生，没有分片和队列', '{n} candidates; no shards or queues', { n: number(health.value.candidates) })
        }}</span>
      </div>
      <div v-if="health.value.sharded" class="card">
        <span class="soft">{{ t('队列积压', 'Queue backlog') }}</span>
        <strong>{{ number(shards.reduce((n, shard) => n + shard.backlog, 0)) }}</strong>
        <span class="soft small">{{ t('尚未写入 MySQL 的消息', 'Messages not yet in MySQL') }}</span>
      </div>
      <div class="card">
        <span class="soft">{{ t('未解决的不一致', 'Drift') }}</span>
        <strong :class="health.value.drift ? 'tone-bad' : 'tone-good'">{{ number(health.value.drift) }}</strong>
        <span class="soft small">{{ t('来自定期核对', 'From the regular checks') }}</span>
      </div>
      <div class="card">
        <span class="soft">{{ t('名单检索', 'Search') }}</span>
        <strong>{{ sources[health.value.search.source] }}</strong>
        <span class="soft small">{{
          t('数据截至 {at}', 'As of {at}', { at: moment(health.value.search.as_of) })
        }}</span>
      </div>
    </div>
    <UiNotice v-if="health.value.search.elasticsearch && health.value.search.source !== 'elasticsearch'" tone="warn">
      {{
        t(
          'Elasticsearch 不可用或正在追赶，检索暂由 SQL 承担，结果相同。',
          'Elasticsearch is away or catching up. SQL gives the same results meanwhile.',
        )
      }}
    </UiNotice>
    <div v-if="shards.length" class="card sheet">
      <table class="records">
        <thead>
          <tr>
            <th>{{ t('分片', 'Shard') }}</th>
            <th>{{ t('状态', 'State') }}</th>
            <th>Redis · RocketMQ</th>
            <th class="figure">{{ t('开放的槽', 'Open slots') }}</th>
            <th class="figure">{{ t('处理中', 'Staged') }}</th>
            <th class="figure">{{ t('积压', 'Backlog') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="shard in shards" :key="shard.name">
            <td>{{ shard.name }}</td>
            <td class="prose">
              <span v-if="sound(shard)" class="tag tone-good">{{ t('正常', 'Sound') }}</span>
              <span v-else class="tag tone-bad">{{
                shard.broken ? t('日志待修复', 'Log being repaired') : t('异常', 'In trouble')
              }}</span>
              <p class="soft small">{{ shard.trouble }}</p>
            </td>
            <td class="code">{{ shard.redis }} · {{ shard.broker }}</td>
            <td class="figure" :data-label="t('开放的槽', 'Open slots')">{{ shard.open }} / {{ shard.slots }}</td>
            <td class="figure" :data-label="t('处理中', 'Staged')">{{ shard.staged }}</td>
            <td class="figure" :data-label="t('积压', 'Backlog')">{{ number(shard.backlog) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <div v-if="health.value.findings.length" class="card sheet">
      <h2>{{ t('未解决的不一致', 'Drift') }}</h2>
      <table class="records">
        <tbody>
          <tr v-for="finding in health.value.findings" :key="finding.text">
            <td class="soft">{{ moment(finding.since) }}</td>
            <td>{{ finding.kind }}</td>
            <td class="prose">{{ finding.text }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </template>
</template>
