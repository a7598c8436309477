<script setup lang="ts">
import { ref } from 'vue'
import UiDialog from '@/ui/UiDialog.vue'
import type { Api } from '../api'
import CandidateTable from '../candidates/CandidateTable.vue'
import { useAnswer } from '../filters'
import LoadState from '../parts/LoadState.vue'
import { t, wholePlace } from '../words'

const flags = useAnswer<Api['Flags']>(() => '/flags', { every: 10_000 })
const opened = ref<Api['Device']>()
</script>

<template>
  <div>
    <h1>{{ t('异常提示', 'Flags') }}</h1>
    <p class="soft">
      {{
        t(
          '提示不是结论。设备按网络地址和浏览器区分，学校机房也会出现在这里，请向考生本人核实。',
          'A flag is no verdict. A device is an address and a browser, so a computer room shows here too. Ask the candidates.',
        )
      }}
    </p>
  </div>
  <LoadState :of="flags" />
  <div v-if="flags.value" class="card sheet">
    <h2>{{ t('同一设备上的多个账号', 'Many accounts on one device') }}</h2>
    <table v-if="flags.value.devices.length">
      <thead>
        <tr>
          <th>{{ t('学校', 'School') }}</th>
          <th>{{ t('设备', 'Device') }}</th>
          <th class="figure">{{ t('账号数', 'Accounts') }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(device, i) in flags.value.devices" :key="i">
          <td>{{ wholePlace(device.place) }}</td>
          <td class="code">{{ device.device }}</td>
          <td class="figure">
            <button class="button compact tinted" @click="opened = device">
              {{ t('{n} 人', '{n} candidates', { n: device.accounts }) }}
            </button>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-else class="empty">{{ t('没有发现。', 'None found.') }}</p>
  </div>
  <CandidateTable :query="{}">{{
    t('重置密码后 24 小时内改动了志愿', 'Changed within 24 hours of a reset')
  }}</CandidateTable>
  <UiDialog v-if="opened" wide :title="opened.device" @close="opened = undefined">
    <CandidateTable :query="{ place: opened.place, device: opened.device }" />
  </UiDialog>
</template>
