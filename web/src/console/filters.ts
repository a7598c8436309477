import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useLoading } from '@/api/loading'
import { serverNow } from '@/ui/clock'
import { tabShelf } from '@/ui/shelf'
import { ask, me, withQuery, type Api, type Place, type Query } from './api'

export const batches = shallowRef<Api['Batch'][]>([])

export async function loadBatches(unattended = false) {
  batches.value = (await ask<Api['BatchList']>('/batches', { unattended })).batches
}

/** Filters live in the address, so that a view can be reloaded, gone back to and passed on. */
export function useFilters() {
  const route = useRoute()
  const router = useRouter()
  const set = (query: Record<string, string | string[] | undefined>) =>
    void router.replace({ query: { ...route.query, ...query } })
  const text = (name: string) =>
    computed({
      get: () => String(route.query[name] ?? ''),
      set: (value: string) => set({ [name]: value || undefined }),
    })
  const place = computed<Place>({
    get() {
      const asked = [route.query.place ?? []].flat().map((name) => name ?? '')
      const scope = me.value?.scope ?? []
      return asked.length > scope.length ? asked : scope
    },
    set: (place) => set({ place }),
  })
  const batch = computed({
    get() {
      const code = route.query.batch ?? tabShelf.getItem('zhiyuan.batch')
      const open = (b: Api['Batch']) => !b.practice && Date.parse(b.closes) > serverNow()
      return batches.value.find((b) => b.code === code) ?? batches.value.find(open) ?? batches.value.slice(-1)[0]
    },
    set(b) {
      tabShelf.setItem('zhiyuan.batch', b?.code ?? '')
      set({ batch: b?.code })
    },
  })
  return { text, place, batch }
}

interface Renewal<Answer> {
  /** Milliseconds after which it loads again by itself, while the tab is in view. */
  every?: number
  /** Keeps that to the answers that need it. */
  when?: (answer: Answer) => boolean
}

/** Loads an address, and again `pause` milliseconds after it changes. */
export function useAnswer<Answer>(
  path: () => string,
  { pause = 0, every, when }: Renewal<Answer> & { pause?: number } = {},
) {
  let unattended = false
  const loading = useLoading(path, (path) => ask<Answer>(path, { unattended }), pause)
  function refresh() {
    unattended = true
    loading.reload()
    unattended = false
  }
  if (every) {
    const timer = setInterval(() => {
      const due = !when || (loading.current && !loading.problem && when(loading.current))
      if (due && !document.hidden && !loading.busy) refresh()
    }, every)
    onScopeDispose(() => clearInterval(timer))
  }
  return Object.assign(loading, { refresh })
}

/** Pages through a list by the cursors that the server gives. A change of filter goes back to the first page. */
export function usePages<Answer extends { next?: string }>(
  path: () => string,
  query: () => Query,
  { cursor = 'after', ...renewal }: Renewal<Answer> & { cursor?: string } = {},
) {
  const trail = ref<string[]>([])
  watch(
    () => withQuery(path(), query()),
    () => (trail.value = []),
    { flush: 'sync' },
  )
  const loading = useAnswer<Answer>(() => withQuery(path(), { ...query(), [cursor]: trail.value.slice(-1)[0] }), {
    pause: 120,
    ...renewal,
  })
  return { loading, trail }
}
