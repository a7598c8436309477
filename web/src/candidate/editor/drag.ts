import type Sortable from 'sortablejs'
import { shallowRef, watch, type Ref } from 'vue'

const library = shallowRef<typeof Sortable>()

/** Lets rows be dragged by their handles, with a mouse or a finger. */
export function useDrag(list: Readonly<Ref<HTMLElement | null>>, drop: (from: number, to: number) => void) {
  // Fetched apart from the page. Should that fail, the buttons and the keyboard still move rows.
  import('sortablejs').then(
    (loaded) => (library.value = loaded.default),
    () => undefined,
  )
  watch([list, library], ([element, dragging], _, onCleanup) => {
    if (!element || !dragging) return
    let next: Node | null = null
    const sortable = dragging.create(element, {
      handle: '.handle',
      // The browser's own dragging does not start from a button everywhere, nor scroll the page.
      forceFallback: true,
      fallbackTolerance: 4,
      // A thumb that only means to scroll passes over the handles.
      delay: 150,
      delayOnTouchOnly: true,
      touchStartThreshold: 6,
      scrollSensitivity: 140,
      scrollSpeed: 16,
      onChoose: ({ item }) => (next = item.nextSibling),
      onEnd({ item, oldIndex = 0, newIndex = 0 }) {
        // The rows are Vue's to move, so the dragged one is put back first.
        element.insertBefore(item, next)
        drop(oldIndex, newIndex)
      },
    })
    onCleanup(() => sortable.destroy())
  })
}
