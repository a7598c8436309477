<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import { serverNow } from '@/ui/clock'
import UiField from '@/ui/UiField.vue'
import UiNotice from '@/ui/UiNotice.vue'
import { Problem } from '@/api/request'
import { ask, type Api, type Place } from '../api'
import PlacePicker from '../parts/PlacePicker.vue'
import ReasonDialog from '../parts/ReasonDialog.vue'
import { fromField, toField } from '../time'
import { attempt, t } from '../words'
import JobView from './JobView.vue'

const props = defineProps<{ batch: Api['Batch']; withdraw?: boolean }>()
const emit = defineEmits<{ started: [job: Api['Job']] }>()
const hour = 3_600_000
const whom = ref<'all' | 'district' | 'turned_away' | 'one'>('turned_away')
const district = ref<Place>([])
const until = ref(toField(Math.max(Date.parse(props.batch.closes), serverNow()) + 2 * hour))
const from = ref(toField(props.batch.opens))
const to = ref(toField(props.batch.closes))
const examNumber = ref('')
const preview = shallowRef<Api['Job']>()
const words = computed(() =>
  props.withdraw
    ? { title: t('撤回个人延期', 'Withdraw personal extensions'), submit: t('撤回', 'Withdraw') }
    : { title: t('延长截止时间', 'Extend'), submit: t('延长', 'Extend') },
)
const faults = ref<string[]>([])

async function send(reason: string, preview: boolean) {
  // With no district named, the server would extend for everybody.
  if (whom.value === 'district' && !district.value[0]) throw new Problem(400, 'invalid_request')
  const body = {
    reason,
    preview,
    until: props.withdraw ? undefined : fromField(until.value),
    exam_number: whom.value === 'one' ? examNumber.value.trim() : undefined,
    district: whom.value === 'district' ? district.value[0] : undefined,
    turned_away: whom.value === 'turned_away' ? { from: fromField(from.value), to: fromField(to.value) } : undefined,
  }
  return ask<Api['Job']>(`/batches/${props.batch.code}/extensions${props.withdraw ? '/withdrawal' : ''}`, { body })
}
async function count() {
  faults.value = await attempt(async () => (preview.value = await send('preview', true)))
}
const extend = async (reason: string) => emit('started', await send(reason, false))
</script>

<template>
  <ReasonDialog :title="`${words.title} · ${batch.name}`" :submit="words.submit" :act="extend">
    <div class="segments" @click="preview = undefined">
      <button type="button" :aria-pressed="whom === 'turned_away'" @click="whom = 'turned_away'">
        {{ t('保存未成功的考生', 'Those turned away') }}
      </button>
      <button v-if="withdraw" type="button" :aria-pressed="whom === 'one'" @click="whom = 'one'">
        {{ t('一名考生', 'One candidate') }}
      </button>
      <template v-else>
        <button type="button" :aria-pressed="whom === 'district'" @click="whom = 'district'">
          {{ t('一个区县', 'A district') }}
        </button>
        <button type="button" :aria-pressed="whom === 'all'" @click="whom = 'all'">{{ t('全省', 'Everybody') }}</button>
      </template>
    </div>
    <PlacePicker v-if="whom === 'district'" v-model="district" :deepest="1" />
    <template v-if="whom === 'turned_away'">
      <p class="soft small">
        {{
          t(
            '在这段时间里，因系统繁忙或故障而没能保存的考生。',
            'Those whose save met a busy or failing system in this stretch.',
          )
        }}
      </p>
      <UiField v-model="from" type="datetime-local" :label="t('从', 'From')" />
      <UiField v-model="to" type="datetime-local" :label="t('到', 'To')" />
    </template>
    <p v-if="withdraw && batch.settings?.counts === 'confirmed'" class="soft small">
      {{
        t(
          '已取消确认、尚未再次确认的考生保留延期，以免其志愿失效。',
          'Whoever has unconfirmed keeps their extension until they confirm again, or their form would not count.',
        )
      }}
    </p>
    <UiField v-if="whom === 'one'" v-model="examNumber" :label="t('考生号', 'Exam number')" />
    <UiField
      v-if="!withdraw"
      v-model="until"
      type="datetime-local"
      :label="t('延长至（北京时间）', 'Until (Beijing time)')"
    />
    <button type="button" class="button compact tinted" @click="count">
      {{ t('先看涉及多少人', 'Count them first') }}
    </button>
    <UiNotice v-for="fault in faults" :key="fault" tone="bad">{{ fault }}</UiNotice>
    <JobView v-if="preview" :key="preview.id" :started="preview" />
  </ReasonDialog>
</template>
