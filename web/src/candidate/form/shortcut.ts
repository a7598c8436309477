import { onUnmounted } from 'vue'

/** Runs an action on Ctrl or ⌘ with a letter, unless a dialog is open. It returns false to leave the keys to the browser. */
export function useShortcut(letter: string, action: (event: KeyboardEvent) => boolean) {
  function listener(event: KeyboardEvent) {
    const pressed = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === letter
    if (pressed && !document.querySelector('dialog[open]') && action(event)) event.preventDefault()
  }
  addEventListener('keydown', listener)
  onUnmounted(() => removeEventListener('keydown', listener))
}
