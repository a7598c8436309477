import AxeBuilder from '@axe-core/playwright'
import { test as base, expect, type Page } from '@playwright/test'
import type { Form } from '../src/api/types'
import { plan, shapes } from './plan'
import { Site, type Person } from './site'

export const password = 'lantern river 48'

/** What a candidate does, on one page. */
export class Candidate {
  constructor(
    readonly page: Page,
    readonly person: Person,
  ) {
    page.on('dialog', (dialog) => void dialog.accept()) // the browser's question before leaving unsaved edits
  }

  get status() {
    return this.page.getByRole('region', { name: '保存状态' })
  }

  get dialog() {
    return this.page.getByRole('dialog')
  }

  get rows() {
    return this.page.locator('li[id^=choice-]')
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true })
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true })
  }

  async follow(name: string) {
    await this.page.getByRole('link', { name, exact: true }).click()
  }

  /** `fromPhone` enters the code that a site with a gateway asks for next. */
  async activate(fromPhone?: () => Promise<void>) {
    await this.page.goto('/activate')
    await this.field('证件号码').fill(this.person.id)
    await this.field('激活码').fill(this.person.code)
    await this.field('新密码').fill(password)
    await this.field('再次输入新密码').fill(password)
    await this.button('激活并登录').click()
    await fromPhone?.()
    await expect(this.page.getByRole('heading', { name: this.person.name })).toBeVisible()
  }

  async signIn(secret = password) {
    await this.field('证件号码').fill(this.person.id)
    await this.field('密码').fill(secret)
    await this.button('登录').click()
  }

  /** On a phone the list and the ways to add to it take turns; on a desktop only the latter do. */
  async show(panel: '我的志愿' | '搜索' | '输入代码') {
    await expect(this.status).toBeVisible()
    const tab = this.button(new RegExp(`^${panel}`))
    if (await tab.count()) await tab.click()
  }

  /** Pastes rows of codes, and puts them after any choices that are there. */
  async paste(...rows: string[]) {
    await this.button('导入').click()
    await this.dialog.getByRole('textbox').fill(rows.join('\n'))
    await this.dialog.getByRole('button', { name: /加在末尾|使用这些志愿/ }).click()
  }

  async save(revision: number) {
    await this.button('保存').click()
    await expect(this.status).toContainText(`第 ${revision} 版已保存`)
  }

  async expectColleges(...codes: string[]) {
    await expect(this.rows.locator('.offer-heading > .code')).toHaveText(codes)
  }

  /** What the server holds, read past the page. */
  async stored(batch: string) {
    return (await (await this.page.request.get(`/api/v1/forms/${batch}`)).json()) as Form
  }

  async expectAccessible() {
    const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().withTags(tags).analyze()
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join()}`)).toEqual([])
    const width = this.page.viewportSize()?.width
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth), 'no sideways scrolling').toBe(width)
  }
}

/** Each worker has a site with a batch of each shape, named after it; each test has an activated candidate. */
export const test = base.extend<{ candidate: Candidate }, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await Site.start()
      for (const [code, settings] of Object.entries(shapes)) {
        await site.batch({ code, show_ranks: code === 'majors', ...settings })
        await site.plan(code, plan)
      }
      await use(site)
      await site.stop()
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site.url),
  candidate: async ({ page, site }, use) => {
    const errors: Error[] = []
    page.on('pageerror', (error) => errors.push(error))
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) errors.push(new Error(message.text()))
    })
    const candidate = new Candidate(page, await site.person())
    await candidate.activate()
    await use(candidate)
    expect(errors).toEqual([])
  },
})

/** Adds a batch for one test to change as it likes, and returns its settings. */
export async function ownBatch(site: Site, settings: Record<string, unknown>) {
  const code = `own${Date.now()}`
  const batch = { ...shapes.majors, code, name: code, ...settings }
  await site.batch(batch)
  await site.plan(code, plan)
  return batch
}
