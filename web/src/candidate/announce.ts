import { ref } from 'vue'

/** What a screen reader is to say next, about a change that happened away from the focus. */
export const announcement = ref('')
