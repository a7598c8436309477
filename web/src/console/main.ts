import '@/ui/base.css'
import './console.css'
import { createApp } from 'vue'
import { rememberLanguage } from '@/ui/language'
import ConsoleApp from './ConsoleApp.vue'
import { router } from './router'

rememberLanguage()

const app = createApp(ConsoleApp).use(router)
void router.isReady().then(() => app.mount('#app'))
