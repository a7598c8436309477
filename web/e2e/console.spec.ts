import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import AxeBuilder from '@axe-core/playwright'
import { expect, test, type Page } from '@playwright/test'
import { totp } from '../src/console/account/totp'

// Each day starts from a link that the demo prints. With CONSOLE_PICTURES set to a folder, the pages are also pictured there.
test.describe.configure({ mode: 'default', timeout: 180_000 })

let printed = ''
let stop: () => Promise<void>

test.beforeAll(async () => {
  test.setTimeout(300_000)
  const folder = await mkdtemp(join(tmpdir(), 'zhiyuan-console-'))
  const demo = spawn(process.env.PAGES_BINARY ?? '', ['demo', '--listen', '127.0.0.1:0', '--data', folder])
  const stopped = once(demo, 'exit')
  stop = async () => {
    demo.kill()
    await stopped
    await rm(folder, { recursive: true })
  }
  for (const stream of [demo.stdout, demo.stderr]) stream.on('data', (text: Buffer) => (printed += text.toString()))
  await expect.poll(() => printed, { timeout: 280_000 }).toContain('Ctrl-C')
})
test.afterAll(() => stop())

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true })
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true })
const rows = (page: Page) => page.locator('tbody tr')

async function signIn(page: Page, login: string, ahead = 0) {
  // A code works once, so a second sign-in takes the next.
  if (ahead) await page.clock.setSystemTime(Date.now() + ahead)
  page.on('pageerror', (error) => expect.soft(error).toBeUndefined())
  await page.goto(new RegExp(`http\\S+login=${login}\\S+`).exec(printed)?.[0] ?? '')
  await expect(field(page, '动态验证码')).toHaveValue(/\d{6}/)
  await button(page, '登录').click()
  await expect(page.getByRole('navigation')).toBeVisible()
}

async function because(page: Page, reason: string, submit: string) {
  await field(page, '原因').fill(reason)
  await page.getByRole('dialog').getByRole('button', { name: submit, exact: true }).click()
}

async function picture(page: Page, name: string) {
  const folder = process.env.CONSOLE_PICTURES
  if (folder) await page.screenshot({ path: join(folder, `console-${name}.png`) })
}

async function accessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()
  expect(violations.map((v) => `${v.id}: ${v.nodes[0]?.html ?? ''}`)).toEqual([])
}

/** Nothing is cut off at a table's edge, or runs into the next cell. */
async function unclipped(page: Page) {
  await expect(rows(page).first()).toBeVisible()
  const clipped = await page
    .locator('nav, .sheet, .sheet td')
    .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent))
  expect.soft(clipped, page.url()).toEqual([])
}

test('a class teacher chases those who have not filed', { tag: '@desktop' }, async ({ page }) => {
  await page.clock.install()
  await signIn(page, 'class')
  await page.goto(new URL('batches', page.url()).href)
  await expect(page).toHaveURL(/progress/)
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText(['填报进度', '考生名单'])
  await field(page, '批次').selectOption('本科批（院校专业组）')
  const tile = page.getByRole('link', { name: /^未完成 \d+/ })
  await expect(page.getByText(/^\d+ \/ 48$/)).toBeVisible()
  await expect(async () =>
    expect(String(await rows(page).count())).toBe(await tile.locator('strong').innerText()),
  ).toPass()
  const outstanding = await rows(page).count()
  await picture(page, 'class')

  // The list follows the counts, and does not keep the session alive.
  await page.route('**/progress?*', async (route) => {
    const progress = (await (await route.fetch()).json()) as { counts: object }
    await route.fulfill({ json: { ...progress, counts: { ...progress.counts, abandoned: 9 } } })
  })
  const relisted = page.waitForRequest('**/candidates?*')
  await page.clock.fastForward(10_000)
  expect((await relisted).headers()).toHaveProperty('x-unattended')
  await page.unrouteAll({ behavior: 'wait' })

  await link(page, '打印未完成名单').click()
  await expect(page.getByText(`${outstanding} 人未完成`)).toBeVisible()
  await picture(page, 'outstanding')
  await page.setViewportSize({ width: 360, height: 740 })
  await unclipped(page)
  await page.route('**/candidates?*', (route) => route.abort())
  await field(page, '批次').selectOption('本科提前批')
  await expect(page.getByRole('alert')).toContainText('连不上服务器')
  await expect(rows(page), 'one batch’s list is not printed under another’s name').toHaveCount(0)
  await page.unrouteAll()

  await link(page, '考生名单').click()
  await expect(rows(page)).toHaveCount(48)
  const downloaded = page.waitForEvent('download')
  await button(page, '下载名单').click()
  expect((await downloaded).suggestedFilename()).toMatch(/\.xlsx$/)
  await field(page, '搜索').fill('0000017')
  await expect(rows(page)).toHaveCount(1)
  await page.reload()
  await expect(rows(page)).toHaveCount(1)

  await rows(page).getByRole('link').click()
  await expect(page.getByText('15******016')).toBeVisible()
  await expect(page.getByText(/总分|位次|重置密码/)).toHaveCount(0)
  await button(page, '查看手机号和地址').click()
  await because(page, '催报', '查看')
  await expect(page.getByText('15400000016')).toBeVisible()
  await unclipped(page)
  await button(page, 'English').click()
  await page.route('**/session', (route) => route.abort(), { times: 1 })
  await button(page, 'Sign out').click()
  await expect(page.getByRole('alert')).toContainText('You are still signed in')
  await button(page, 'Sign out').click()
  await expect(button(page, 'Sign in')).toBeVisible()
  await page.reload()
  await expect(page.getByRole('heading', { name: 'Staff sign-in' })).toBeVisible()
})

test('a district officer corrects, resets, adds and invites', { tag: '@desktop' }, async ({ page }) => {
  await signIn(page, 'district')
  await link(page, '考生名单').click()
  await field(page, '批次').selectOption('本科批（院校专业组）')
  await expect(page.getByText('共 1,152 人')).toBeVisible()
  await picture(page, 'candidates')
  await accessible(page)
  await button(page, '下一页').click()
  await expect(rows(page).first()).toContainText('0000051')
  await field(page, '搜索').fill('27160010000002')
  await expect(rows(page)).toHaveCount(1)
  await rows(page).getByRole('link').click()

  await button(page, '更正信息').click()
  await field(page, '手机号').fill('123')
  await field(page, '姓名').fill('曾演示')
  await because(page, '户籍更名', '保存更正')
  await expect(page.getByRole('alert')).toContainText('完整的电话号码')
  await picture(page, 'correct')
  await field(page, '手机号').fill('')
  await button(page, '保存更正').click()
  await expect(page.getByRole('heading', { name: '曾演示' })).toBeVisible()
  await picture(page, 'candidate')

  await button(page, '重置密码').click()
  await because(page, '本人持证件到场', '重置并生成激活码')
  await expect(page.locator('.secret')).toHaveText(/^\w{4}-\w{4}-\w{4}$/)
  await picture(page, 'code')
  await button(page, '完成').click()
  await link(page, '时间线').click()
  await expect(rows(page).filter({ hasText: '本人持证件到场' })).toContainText('重置考生密码')
  await picture(page, 'timeline')
  await page.emulateMedia({ media: 'print' })
  await page.setViewportSize({ width: 690, height: 1000 }) // A4, within its margins
  await unclipped(page)
  await page.emulateMedia({ media: 'screen' })
  await page.setViewportSize({ width: 1280, height: 800 })

  await link(page, '考生名单').click()
  await button(page, '补录考生').click()
  for (const [name, value] of Object.entries({
    考生号: '27160019000001',
    姓名: '迟来',
    证件类型: '护照',
    证件号码: 'E00000001',
  })) {
    await field(page, name).fill(value)
  }
  await because(page, '补报名', '补录并生成激活码')
  await button(page, '完成').click()
  await expect(page.getByRole('heading', { name: '迟来' })).toBeVisible()

  // A list from before the officer's own changes is loaded again, unasked.
  const stale = { rows: [], as_of: new Date(Date.now() - 60_000), source: 'sql' }
  await page.route('**/candidates?*zengyanshi*', (route) => route.fulfill({ json: stale }))
  await link(page, '考生名单').click()
  await field(page, '搜索').fill('zengyanshi')
  await expect(page.getByText('没有符合条件的考生。')).toBeVisible()
  await page.unrouteAll({ behavior: 'wait' })
  await expect(rows(page)).toHaveText([/曾演示/, /曾妍诗/])

  await link(page, '异常提示').click()
  await expect(page.getByRole('heading', { name: '同一设备上的多个账号' })).toBeVisible()
  await picture(page, 'flags')

  await link(page, '工作人员').click()
  await expect(rows(page)).toHaveCount(2)
  await picture(page, 'staff')
  await button(page, '邀请').click()
  await field(page, '姓名').fill('新老师')
  await field(page, '账号').fill('newcomer')
  await field(page, '学校').selectOption({ index: 2 })
  await button(page, '生成邀请码').click()
  const invitation = await page.locator('.secret').innerText()
  await button(page, '完成').click()
  await button(page, '退出').click()

  await link(page, '用邀请码激活').click()
  await expect(field(page, '邀请码')).toBeVisible()
  await field(page, '账号').fill('newcomer')
  await field(page, '邀请码').fill('0000-0000-0000')
  await button(page, '下一步').click()
  await expect(page.getByRole('alert')).toContainText('账号或邀请码不正确')
  await field(page, '邀请码').fill(invitation)
  await button(page, '下一步').click()
  for (const name of ['新密码', '再次输入新密码']) await field(page, name).fill('harbour kite 73')
  await field(page, '动态验证码').fill(await totp(await page.locator('[data-secret]').innerText()))
  await picture(page, 'activate')
  await button(page, '激活并登录').click()
  await expect(rows(page)).toHaveCount(8)
})

test('the province corrects the plan, extends, seals and audits', { tag: '@desktop' }, async ({ page }) => {
  await signIn(page, 'province')
  await field(page, '批次').selectOption('本科批（院校专业组）')
  await expect(rows(page)).toHaveCount(3)
  await picture(page, 'progress')
  await accessible(page)

  await link(page, '批次与封存').click()
  const batch = page.getByRole('region', { name: '本科批（院校专业组）' })
  await batch.getByRole('button', { name: '延长截止时间' }).click()
  await button(page, '一个区县').click()
  await field(page, '区县').selectOption({ index: 1 })
  await picture(page, 'extend')
  await because(page, '暴雨停电', '延长')
  await expect(page.getByRole('dialog')).toContainText('已完成')
  await button(page, '关闭').click()
  await expect(batch).toContainText('延至')
  await batch.getByRole('button', { name: '撤回个人延期' }).click()
  await because(page, '时段选错', '撤回')
  await expect(page.getByRole('dialog')).toContainText('已完成')
  await button(page, '关闭').click()

  await batch.getByRole('link', { name: '导入或更正计划' }).click()
  const plan = (seats: string) =>
    `院校代码,院校名称,专业组代码,专业代码,专业名称,计划数\nZ999,虚构大学,201,001,虚构专业,${seats}`
  await page.getByRole('textbox').first().fill(plan('很多'))
  await button(page, '检查并预览').click()
  await expect(page.getByRole('alert')).toContainText('没有做任何改动')
  await page.getByRole('textbox').first().fill(plan('3'))
  await button(page, '检查并预览').click()
  await expect(page.getByText('检查通过')).toBeVisible()
  await picture(page, 'imports')
  await button(page, '确认导入').click()
  await expect(page.getByText('已完成。')).toBeVisible()

  await link(page, '批次与封存').click()
  await expect(batch).toContainText('招生计划第 2 版')
  const early = page.getByRole('region', { name: '本科提前批' })
  await early.getByRole('button', { name: '设置与通知' }).click()
  await field(page, '给考生的通知').fill('本批次须确认才有效。')
  await button(page, '保存').click()
  await expect(page.getByRole('dialog')).toContainText('已完成')
  await button(page, '关闭').click()
  await expect(early).toContainText('本批次须确认才有效。')

  const practice = page.getByRole('region', { name: '模拟填报' })
  await practice.getByRole('button', { name: '设置与通知' }).click()
  await field(page, '截止（北京时间）').fill(new Date(Date.now() + 8 * 3_600_000).toISOString().slice(0, 16))
  await button(page, '保存').click()
  await expect(page.getByRole('dialog')).toContainText('已完成')
  await button(page, '关闭').click()
  await practice.getByRole('button', { name: '封存' }).click()
  await button(page, '确认封存').click()
  await expect(page.getByRole('dialog')).toContainText('第 1 次封存', { timeout: 90_000 })
  await button(page, '关闭').click()
  await practice.getByRole('button', { name: '导出志愿' }).click()
  await button(page, '导出').click()
  const downloaded = page.waitForEvent('download', { timeout: 60_000 })
  await link(page, 'moni.xlsx').click({ timeout: 60_000 })
  expect(await (await downloaded).failure()).toBeNull()
  await button(page, '关闭').click()
  await picture(page, 'batches')

  await link(page, '系统状态').click()
  await expect(page.getByText('未解决的不一致')).toBeVisible()
  await picture(page, 'health')
  await button(page, '退出').click()
  await expect(button(page, '登录')).toBeVisible()

  await signIn(page, 'auditor')
  await button(page, '校验全部记录').click()
  await expect(page.getByText(/条记录完好/)).toBeVisible()
  await picture(page, 'audit')
  await field(page, '搜索').fill('暴雨')
  await expect(rows(page)).toHaveText(Array<RegExp>(2).fill(/演示省招办.*延长截止时间.*延至 \d{4}年/))
})

test('every page fits a phone in English, and says when it waits or fails', { tag: '@desktop' }, async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 })
  await signIn(page, 'province', 30_000)
  await page.clock.setSystemTime('2099-01-01')
  await page.reload()
  await field(page, '批次').selectOption('本科批（院校专业组）')
  await expect(page.getByText(/^\d+ (天|小时) \d+ /), 'the time left is by the server’s clock').toBeVisible()
  await button(page, 'English').click()
  for (const section of await page.getByRole('navigation').getByRole('link').all()) {
    const path = (await section.getAttribute('href')) ?? ''
    await section.click()
    await expect(page).toHaveURL(new RegExp(path))
    await expect(page.locator('main .card').first()).toBeVisible()
    await expect(page.getByText('Loading')).toHaveCount(0)
    await picture(page, `phone-${path.replace('/console/', '')}`)
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360)
    if (/progress|candidates|staff|controls|audit/.test(path) || (await rows(page).count())) await unclipped(page)
  }

  let fail = () => {}
  const failing = new Promise<void>((resolve) => (fail = resolve))
  await page.route('**/api/v1/console/staff*', (route) => failing.then(() => route.abort()))
  await link(page, 'Staff').click()
  await expect(page.getByText('Loading')).toBeVisible()
  await picture(page, 'phone-loading')
  fail()
  await expect(page.getByText('The server cannot be reached')).toBeVisible()
  await picture(page, 'phone-failed')
  await page.unrouteAll()
  await expect(rows(page).first()).toBeVisible()

  await page.context().clearCookies()
  await link(page, 'Candidates').click()
  await expect(page.getByRole('status')).toContainText('Your session has ended')
})
