import '@/ui/base.css'
import { createApp, watchEffect } from 'vue'
import { language } from '@/ui/language'
import { browserShelf } from '@/ui/shelf'
import CandidateApp from './CandidateApp.vue'
import { router } from './router'

// Chinese unless asked otherwise: a school PC set to English says nothing about who sits at it.
if (browserShelf.getItem('zhiyuan.language') === 'en') language.value = 'en'
watchEffect(() => {
  document.documentElement.lang = language.value
  browserShelf.setItem('zhiyuan.language', language.value)
})

const app = createApp(CandidateApp).use(router)
void router.isReady().then(() => app.mount('#app'))
