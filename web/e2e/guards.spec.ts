import { createHmac } from 'node:crypto'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, type Route } from '@playwright/test'
import { Candidate, password, test } from './candidate'
import { plan, shapes } from './plan'
import { Site } from './site'

/** Does what brings a captcha, and answers it with the site's keys, where a person has eyes or ears. */
async function solve(me: Candidate, site: Site, bring: () => Promise<void>) {
  const [made] = await Promise.all([me.page.waitForResponse('**/captcha'), bring()])
  const { id, media } = (await made.json()) as { id: string; media: string }
  const { session } = JSON.parse(await readFile(join(site.folder, 'keys.json'), 'utf8')) as { session: [string] }
  const sum = createHmac('sha256', Buffer.from(session[0], 'base64')).update(`answer:${id}:`).digest()
  await expect(me.page.locator('.captcha')).toHaveJSProperty('src', media)
  await me.field('验证数字').fill(String(sum.readBigUInt64BE()).slice(-6))
}

test('a captcha after failures, seen or heard @desktop', async ({ candidate: me, page, site }) => {
  await me.button('退出').click()
  for (let i = 0; i < 5; i++)
    await page.request.post('/api/v1/session', { data: { id_number: me.person.id, key: '0'.repeat(64) } })
  await me.signIn()
  await expect(page.getByRole('img', { name: /6 位数字/ })).toHaveJSProperty('naturalWidth', 240)
  await me.expectAccessible()
  await solve(me, site, () => me.button('改听语音').click())
  await expect
    .poll(() => page.locator('audio').evaluate((sound: HTMLAudioElement) => sound.duration))
    .toBeGreaterThan(3)
  await me.button('登录').click()
  await expect(page.getByRole('heading', { name: me.person.name })).toBeVisible()
})

test('a busy site is waited for, and the edits are kept @desktop', async ({ candidate: me, page }) => {
  const tries: number[] = []
  const turnAway = (status: number, code: string) => (route: Route) => {
    tries.push(Date.now())
    return route.fulfill({ status, headers: { 'Retry-After': '2' }, json: { code } })
  }
  await page.goto('/batches/majors')
  await me.paste('0001 001')
  await me.save(1)
  await me.paste('0002 001')
  await page.route('**/forms/majors', turnAway(429, 'busy'))
  await me.button('保存').click()
  await expect(me.status).toContainText(/还没有保存.*自动重试.*当前有效的是第 1 版/)
  await expect.poll(() => tries.length).toBeGreaterThan(1)
  expect((tries[1] ?? 0) - (tries[0] ?? 0), 'Retry-After, and jitter on top').toBeGreaterThan(2400)

  await page.route('**/api/v1/**', turnAway(503, 'busy'))
  await expect(me.status).toContainText(/还不知道是否成功.*若未成功：当前有效的是第 1 版/)
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('自动重试，已保存的志愿不受影响')
  await me.expectAccessible()
  await page.unrouteAll()
  await expect(me.status).toContainText('第 2 版已保存')
  await me.expectColleges('0001', '0002')

  await me.button('退出').click()
  await page.route('**/api/v1/session', (route) =>
    route.request().method() === 'POST' ? turnAway(503, 'busy')(route) : route.continue(),
  )
  await me.signIn()
  await expect(page.getByRole('alert')).toContainText(/现在人很多，\d+ 秒后自动重试/)
  await page.unrouteAll()
  await expect(me.button('退出')).toBeVisible()
})

test('codes from the phone activate, confirm and reset @desktop', async ({ browser }) => {
  const codes: Record<string, string | undefined> = {}
  const gateway = createServer((call, answer) => {
    void json(call).then((body) => {
      for (const { kind, values } of (body as { messages: { kind: string; values: { code?: string } }[] }).messages)
        codes[kind] = values.code
      answer.end()
    })
  }).listen(0, '127.0.0.1')
  await once(gateway, 'listening')
  const site = await Site.start({
    ZHIYUAN_GATEWAY_URL: `http://127.0.0.1:${(gateway.address() as AddressInfo).port}`,
    ZHIYUAN_GATEWAY_SECRET: 's'.repeat(32),
    ZHIYUAN_GATEWAY_CODE_TO_CONFIRM: 'true',
  })
  try {
    await site.batch({ code: 'majors', ...shapes.majors })
    await site.plan('majors', plan)
    const page = await (await browser.newContext({ baseURL: site.url })).newPage()
    const me = new Candidate(page, await site.person('19900000001'))
    const enterCode = async (kind: string) => {
      await expect.poll(() => codes[kind]).toBeDefined()
      await expect(me.button('重新发送')).toBeVisible()
      await me.field('短信验证码').fill(codes[kind] ?? '')
    }
    await me.activate(() => enterCode('activation_code').then(() => me.button('激活并登录').click()))

    await page.goto('/batches/majors')
    await me.paste('0001 001')
    await me.save(1)
    await me.follow('核对确认')
    await me.button('确认第 1 版').click()
    await me.field('再次输入密码').fill(password)
    await me.button('获取短信验证码').click()
    await enterCode('confirm_code')
    await me.dialog.getByRole('button', { name: '确认第 1 版' }).click()
    await expect(me.status).toContainText('第 2 版已确认')

    await me.button('退出').click()
    await me.follow('忘记密码？用短信重设')
    await me.field('证件号码').fill(me.person.id)
    await solve(me, site, () => me.button('下一步').click())
    await me.button('获取短信验证码').click()
    await enterCode('reset_code')
    await me.expectAccessible()
    for (const label of ['新密码', '再次输入新密码']) await me.field(label).fill('harbour violet 73')
    await me.button('设置新密码并登录').click()
    await expect(page.getByRole('heading', { name: me.person.name })).toBeVisible()
  } finally {
    await site.stop()
    gateway.close()
  }
})
