import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import site from './vite.config.ts'

// A build of its own: one shared with the candidate's pages would cut their first load into more pieces.
export default defineConfig({
  ...site,
  root: 'console',
  base: '/console/',
  publicDir: '../public',
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
})
