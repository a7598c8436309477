import { ref } from 'vue'

let offset = 0

/** The server's time. The device's own clock may be anything. */
export const serverNow = () => Date.now() + offset

/** The same, for what must move on every second. */
export const now = ref(serverNow())

function tick() {
  now.value = serverNow()
}

/** `asked` is when the request left. Taking that as the server's moment errs towards less time left, never more. */
export function setClock(serverTime: string, asked: number) {
  offset = Date.parse(serverTime) - asked
  tick()
}

setInterval(tick, 1000)
