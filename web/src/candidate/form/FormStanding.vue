<script setup lang="ts">
import { computed } from 'vue'
import type { Batch } from '@/api/types'
import UiIcon from '@/ui/UiIcon.vue'
import type { Draft } from './draft'
import { standing, whatCounts } from './standing'

const props = defineProps<{ batch: Batch; draft: Draft }>()
const now = computed(() => standing(props.batch, props.draft))
</script>

<template>
  <div class="standing" :class="`tone-${now.tone}`">
    <span class="standing-sign"><UiIcon :name="now.icon" /></span>
    <p>
      <strong>{{ now.text }}</strong>
      <span class="soft small">{{ whatCounts(batch, draft) }}</span>
    </p>
  </div>
</template>

<style>
.standing {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  line-height: 1.4;
}
.standing-sign {
  display: grid;
  flex: none;
  place-items: center;
  width: 28px;
  height: 28px;
  border-radius: 50%;
  background: var(--tint);
  color: var(--tone);
  font-size: 0.875rem;
}
.standing strong {
  display: block;
  color: var(--tone);
  font-size: 0.875rem;
}
@media (min-width: 720px) {
  .standing {
    gap: var(--space-3);
  }
  .standing-sign {
    width: 40px;
    height: 40px;
    font-size: 1rem;
  }
  .standing strong {
    font-size: 1rem;
  }
}
</style>
