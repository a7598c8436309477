import { createApp, h } from 'vue'

createApp(() => h('h1', '志愿填报')).mount('#app')
