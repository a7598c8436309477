import '@/ui/base.css'
import { createApp } from 'vue'
import { rememberLanguage } from '@/ui/language'
import CandidateApp from './CandidateApp.vue'
import { router } from './router'

rememberLanguage()

const app = createApp(CandidateApp).use(router)
void router.isReady().then(() => app.mount('#app'))
