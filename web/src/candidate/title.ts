import { computed, watchEffect } from 'vue'
import { site } from './account/session'

/** Names the page in the browser's tab, and returns the name for its heading. */
export function useTitle(name: () => string) {
  const title = computed(name)
  watchEffect(() => (document.title = [title.value, site.value?.name].filter(Boolean).join(' · ')))
  return title
}
