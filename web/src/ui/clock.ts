import { ref } from 'vue'

let offset = 0

/** The server's time, to the second. The device's own clock may be anything. */
export const now = ref(Date.now())

function tick() {
  now.value = Date.now() + offset
}

/** `asked` is when the request left. Taking that as the server's moment errs towards less time left, never more. */
export function setClock(serverTime: string, asked: number) {
  offset = Date.parse(serverTime) - asked
  tick()
}

setInterval(tick, 1000)
