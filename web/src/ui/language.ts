import { ref, watchEffect } from 'vue'
import { browserShelf } from './shelf'

export type Language = 'zh-CN' | 'en'

export const language = ref<Language>('zh-CN')

/** Chinese unless asked otherwise: a school PC set to English says nothing about who sits at it. */
export function rememberLanguage() {
  if (browserShelf.getItem('zhiyuan.language') === 'en') language.value = 'en'
  watchEffect(() => {
    document.documentElement.lang = language.value
    browserShelf.setItem('zhiyuan.language', language.value)
  })
}

/** A phrase in Chinese and in English, side by side so that neither can be forgotten. */
export type Phrase = readonly [chinese: string, english: string]

export type Values = Record<string, string | number>

/** Says a phrase in the current language, with each `{name}` filled in. */
export function say(phrase: Phrase, values: Values = {}): string {
  return phrase[language.value === 'en' ? 1 : 0].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ''))
}

export function catalog<Key extends string>(phrases: Record<Key, Phrase>) {
  return (key: Key, values?: Values) => say(phrases[key], values)
}
