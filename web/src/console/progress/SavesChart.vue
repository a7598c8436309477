<script setup lang="ts">
import { computed } from 'vue'
import { serverNow } from '@/ui/clock'
import { moment } from '@/ui/time'
import type { Api } from '../api'
import { number, t } from '../words'

const props = defineProps<{ progress: Api['Progress']; batch: Api['Batch'] }>()
const minute = 60_000
const beijing = 480 * minute

// From the opening until now, in the finest bars of which a hundred and fifty are enough.
const chart = computed(() => {
  const saves = props.progress.saves.map(({ at, saves }) => ({ at: Date.parse(at), saves }))
  const from = Math.min(Date.parse(props.batch.opens), saves[0]?.at ?? Infinity)
  const to = Math.max(Math.min(serverNow(), Date.parse(props.batch.closes)), saves.slice(-1)[0]?.at ?? from)
  const minutes = [10, 30, 60, 180, 360, 1440].find((m) => (to - from) / (m * minute) < 150) ?? 10_080
  const slot = (at: number) => Math.floor((at + beijing) / (minutes * minute))
  const bars = Array.from({ length: Math.max(24, slot(to) - slot(from) + 1) }, (_, i) => ({
    at: moment(new Date((slot(from) + i) * minutes * minute - beijing).toISOString(), 'minute'),
    saves: 0,
  }))
  for (const pulse of saves) {
    const bar = bars[slot(pulse.at) - slot(from)]
    if (bar) bar.saves += pulse.saves
  }
  const peak = Math.max(...bars.map((bar) => bar.saves))
  const unit = 10 ** Math.floor(Math.log10(Math.max(peak, 10) / 2))
  return { bars, minutes, top: 2 * unit * Math.ceil(Math.max(peak, 1) / 2 / unit), peak }
})
const ticks = computed(() =>
  [0, 1, 2, 3].map((i) => chart.value.bars[Math.floor((i * (chart.value.bars.length - 1)) / 3)]),
)
const summary = computed(() =>
  t('每 {minutes} 分钟的次数，最高 {peak}', 'Every {minutes} minutes; {peak} at most', {
    minutes: chart.value.minutes,
    peak: number(chart.value.peak),
  }),
)
</script>

<template>
  <section class="card stack">
    <div class="cluster apart">
      <h2>{{ t('保存与确认', 'Saves and confirmations') }}</h2>
      <span class="soft small">{{ summary }}</span>
    </div>
    <div class="chart soft small" role="img" :aria-label="summary">
      <div class="chart-scale">
        <span v-for="part in [1, 0.5, 0]" :key="part">{{ number(chart.top * part) }}</span>
      </div>
      <div class="chart-bars">
        <span v-for="bar in chart.bars" :key="bar.at" :title="`${bar.at}  ${number(bar.saves)}`">
          <i v-if="bar.saves" :style="{ height: `${(100 * bar.saves) / chart.top}%` }" />
        </span>
      </div>
      <div class="chart-times">
        <span v-for="(tick, i) in ticks" :key="i" :class="{ 'on-wide': i % 3 }">{{ tick?.at }}</span>
      </div>
    </div>
  </section>
</template>

<style>
.chart {
  display: grid;
  grid-template: 130px auto / auto minmax(0, 1fr);
  gap: var(--space-2);
}
.chart-scale {
  display: grid;
  align-content: space-between;
  margin: -0.75em 0;
  text-align: right;
}
.chart-bars {
  display: flex;
  border-top: 1px solid var(--line);
  border-bottom: 1px solid var(--line-strong);
  background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat;
}
.chart-bars > span {
  display: flex;
  flex: 1;
  align-items: flex-end;
}
.chart-bars > span:hover {
  background: var(--brand-tint);
}
.chart-bars i {
  width: 80%;
  min-height: 2px;
  border-radius: 3px 3px 0 0;
  background: #4d86e8;
}
.chart-times {
  display: flex;
  grid-column: 2;
  justify-content: space-between;
}
</style>
