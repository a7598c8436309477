import '@/ui/base.css'
import './console.css'
import { createApp, watchEffect } from 'vue'
import { language } from '@/ui/language'
import { browserShelf } from '@/ui/shelf'
import ConsoleApp from './ConsoleApp.vue'
import { router } from './router'

if (browserShelf.getItem('zhiyuan.language') === 'en') language.value = 'en'
watchEffect(() => {
  document.documentElement.lang = language.value
  browserShelf.setItem('zhiyuan.language', language.value)
})

const app = createApp(ConsoleApp).use(router)
void router.isReady().then(() => app.mount('#app'))
