<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import UiField from '@/ui/UiField.vue'
import { askChange, me, type Api, type Place } from '../api'
import ReasonDialog from '../parts/ReasonDialog.vue'
import { t } from '../words'
import FieldInputs from './FieldInputs.vue'
import NewCode from './NewCode.vue'

const props = defineProps<{ place: Place }>()
const emit = defineEmits<{ close: [] }>()
const router = useRouter()
const examNumber = ref('')
const [district = '', school = '', group = ''] = props.place
const fields = ref<Record<string, string>>({ 区县: district, 学校: school, 班级: group })
const issued = ref<Api['Changed']>()

async function add(reason: string) {
  issued.value = await askChange('/candidates', { exam_number: examNumber.value, fields: fields.value, reason })
}
</script>

<template>
  <NewCode
    v-if="issued"
    :issued
    :holder="`${fields['姓名']} ${examNumber}`"
    @close="router.push(`/candidates/${encodeURIComponent(examNumber.trim())}`)"
  />
  <ReasonDialog
    v-else
    wide
    :title="t('补录考生', 'Add a candidate')"
    :submit="t('补录并生成激活码', 'Add, and issue a code')"
    :act="add"
    @close="issued || emit('close')"
  >
    <div class="pair">
      <UiField v-model="examNumber" :label="t('考生号', 'Exam number')" />
      <FieldInputs
        v-model="fields"
        :names="me?.corrects ?? []"
        :placeholders="{ 选考科目: '物理,化学,生物', 证件类型: '居民身份证' }"
      />
    </div>
  </ReasonDialog>
</template>
