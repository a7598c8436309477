import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  plugins: [vue({ features: { optionsAPI: false } })],
  resolve: { alias: { '@': '/src' } },
  build: {
    // public/browser-check.js turns older browsers away.
    target: ['chrome86', 'edge86', 'firefox98', 'safari15.4'],
    // Nothing is inlined, so a content security policy needs no exceptions for data: addresses.
    assetsInlineLimit: 0,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  server: { proxy: { '/api': process.env.ZHIYUAN_URL ?? 'http://127.0.0.1:8080' } },
  test: { include: ['src/**/*.test.ts'] },
})
