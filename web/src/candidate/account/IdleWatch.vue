<script setup lang="ts">
import { onUnmounted, ref, watch } from 'vue'
import { duration } from '@/ui/time'
import UiDialog from '@/ui/UiDialog.vue'
import { now } from '@/ui/clock'
import { useBatches } from '../home/batches'
import { idleFor, idleLimit, touch } from './idle'
import { useSession } from './session'
import { t } from './text'

const session = useSession()
const batches = useBatches()
const warning = 2 * 60_000
const left = ref(idleLimit)

// Once the warning is due, as after a night's sleep, only answering it counts.
function active() {
  if (idleFor() > 5000 && idleLimit - idleFor() > warning) touch()
}

function stay() {
  touch()
  left.value = idleLimit
}

stay()
for (const event of ['pointerdown', 'keydown', 'wheel']) {
  addEventListener(event, active, { passive: true })
  onUnmounted(() => removeEventListener(event, active))
}

watch(now, () => {
  // Signing out would stop a save that is still trying to get through.
  if (batches.delivering) touch()
  left.value = idleLimit - idleFor()
  if (left.value <= 0) void session.signOut('idle')
})
</script>

<template>
  <UiDialog v-if="left <= warning" :title="t('stillThere')" @close="stay">
    <p>{{ t('idleSoon', { left: duration(left) }) }}</p>
    <template #actions>
      <button class="button primary" @click="stay">{{ t('stay') }}</button>
    </template>
  </UiDialog>
</template>
