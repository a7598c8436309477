import { defineConfig } from '@playwright/test'
import { chromium } from './e2e/site'

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true }
const desktop = { viewport: { width: 1280, height: 800 } }

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/setup.ts',
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
  // Far from Beijing, so that a time shown in the device's own zone would be wrong.
  use: { launchOptions: chromium(), timezoneId: 'America/Lima', actionTimeout: 15_000, screenshot: 'only-on-failure' },
  projects: [
    { name: 'phone', use: phone, grepInvert: /@desktop/ },
    { name: 'desktop', use: desktop },
    { name: 'bench', use: phone, testMatch: '*.bench.ts' },
  ],
})
