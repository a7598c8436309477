import { catalog, language, type Language } from './language'

// Deadlines are announced in Beijing time, so the device's own zone is never used.
function formats(options: Intl.DateTimeFormatOptions): Record<Language, Intl.DateTimeFormat> {
  const all = { timeZone: 'Asia/Shanghai', hourCycle: 'h23', hour: '2-digit', minute: '2-digit', ...options } as const
  return { 'zh-CN': new Intl.DateTimeFormat('zh-CN', all), en: new Intl.DateTimeFormat('en-GB', all) }
}

const styles = {
  minute: formats({ month: 'short', day: 'numeric' }),
  second: formats({ month: 'short', day: 'numeric', second: '2-digit' }),
  full: formats({ year: 'numeric', month: 'short', day: 'numeric', second: '2-digit' }),
}

export function moment(time: string, style: keyof typeof styles = 'second'): string {
  return styles[style][language.value].format(new Date(time))
}

const t = catalog({
  days: ['{days} 天 {hours} 小时', '{days} d {hours} h'],
  hours: ['{hours} 小时 {minutes} 分', '{hours} h {minutes} min'],
  minutes: ['{minutes} 分 {seconds} 秒', '{minutes} min {seconds} s'],
})

/** Rounds down, so that it never promises more time than there is. */
export function duration(milliseconds: number): string {
  const total = Math.max(0, Math.floor(milliseconds / 1000))
  const parts = {
    days: Math.floor(total / 86400),
    hours: Math.floor(total / 3600) % 24,
    minutes: Math.floor(total / 60) % 60,
    seconds: total % 60,
  }
  return t(parts.days ? 'days' : parts.hours ? 'hours' : 'minutes', parts)
}
