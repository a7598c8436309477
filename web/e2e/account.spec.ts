import { expect } from '@playwright/test'
import { Candidate, ownBatch, password, test } from './candidate'

test('activating, changing the password and signing in again, in both languages', async ({ page, site }) => {
  const me = new Candidate(page, await site.person())
  const sent: string[] = []
  page.on('request', (request) => sent.push(request.postData() ?? ''))
  await page.goto('/')
  await me.follow('用激活码设置密码')
  await me.button('激活并登录').click()
  await expect(page.getByRole('alert')).toContainText('请再输入一次新密码')
  await me.field('证件号码').fill(me.person.id)
  await me.field('激活码').fill(me.person.code)
  for (const [weak, why] of Object.entries({ woaini1314: '太容易被猜到', li20090315: '不能包含生日' })) {
    await me.field('新密码').fill(weak)
    await me.button('激活并登录').click()
    await expect(page.getByRole('alert')).toContainText(why)
  }
  await me.expectAccessible()

  await me.activate()
  await expect(page.getByRole('main')).toContainText(`990***********${me.person.id.slice(-4)}`)
  await expect(page.getByRole('main')).toContainText('邮寄地址东区示例路1号')
  await me.expectAccessible()
  await me.follow('修改密码')
  await me.field('当前密码').fill(password)
  await me.field('新密码').fill('窗外有三棵银杏树')
  await me.field('再次输入新密码').fill('窗外有三棵银杏树')
  await me.button('修改密码').click()
  await expect(page.getByRole('alert')).toContainText('密码已修改')

  await me.button('退出').click()
  await me.signIn()
  await expect(page.getByRole('alert')).toContainText('证件号码或密码不正确')
  await me.button('English').click()
  await expect(page.getByRole('alert')).toHaveCount(0)
  await me.button('Sign in').click()
  await expect(page.getByRole('alert')).toContainText('The ID number or password is wrong')
  await me.field('Password').fill('窗外有三棵银杏树')
  await me.button('Sign in').click()
  await me.follow('Account history')
  await expect(async () => {
    await page.reload() // sign-ins are written down a moment later
    await expect(page.locator('.timeline')).toContainText(/refused.*Password changed.*code used.*code issued/, {
      timeout: 1000,
    })
  }).toPass()
  await expect(page.locator('.timeline')).toContainText('Linux Chrome · 127.0.*.*')
  await me.expectAccessible()
  expect(sent.join()).not.toMatch(/lantern|银杏/)
})

test('home keeps the server’s time, and marks practice and later rounds', async ({ candidate, page, site }) => {
  const opens = '2099-06-28T09:00:00+08:00'
  const future = await ownBatch(site, { opens, closes: '2099-07-04T16:00:00+08:00', notice: '<b>请看</b>公告' })
  const round = await ownBatch(site, { later_round: true, practice: true })
  await page.clock.setSystemTime('2001-01-01')
  await page.reload()
  const card = (name: string) => page.locator('.batch-card', { hasText: name })
  await expect(card('常规批')).toContainText('还剩 2 天 1 小时')
  await expect(card(future.name)).toContainText(/6月28日 09:00 开始.*<b>请看<\/b>公告/)
  await expect(card(round.name)).toHaveCount(0)

  await site.command(
    'import',
    'round',
    await site.file('csv', `考生号\n${candidate.person.examNumber}\n`),
    '--batch',
    round.code,
  )
  await page.reload()
  await expect(card(round.name)).toContainText('模拟演练征集志愿')
  await card(round.name).getByRole('link').click()
  await candidate.paste('0001 001')
  await candidate.save(1)
  for (const link of ['核对确认', '版本与回执', '第 1 版', '查看回执']) {
    await candidate.follow(link)
    await expect(page.getByText('模拟演练：这里填的志愿不用于录取')).toBeInViewport()
  }
  await expect(page.getByRole('article')).toContainText('模拟演练，不用于录取')
})

test('two candidates on one PC', async ({ candidate: first, page, context, site }) => {
  await page.goto('/batches/majors')
  await first.paste('0001 001', '0002 0G')
  const second = new Candidate(await context.newPage(), await site.person())

  // The first has walked away from a save that is still being repeated.
  await page.route('**/forms/majors', (route) => route.abort())
  await first.button('保存').click()
  await expect(first.status).toContainText('还不知道')
  await second.activate()
  await page.unrouteAll()
  await expect(first.button('登录')).toBeVisible()
  await expect(page.locator('body')).not.toContainText(new RegExp(`云汀|${first.person.name}`))

  await second.page.goto('/batches/majors')
  await expect(second.status).toContainText('还没有填报')
  await second.expectColleges()
  expect(await second.stored('majors')).toMatchObject({ revision: 0 })
  const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))
  expect(kept).not.toMatch(new RegExp(`college|0G|${first.person.id}|${first.person.examNumber}`))

  await second.button('退出').click()
  await first.signIn()
  await expect(first.status).toContainText('第 1 版已保存')
  await first.expectColleges('0001', '0002')

  // This time the first only closes the tab.
  await first.paste('0003 001')
  await page.close()
  await second.page.goto('/batches/majors')
  await expect(second.button('登录')).toBeVisible()
  expect((await context.request.get('/api/v1/me')).status()).toBe(401)
  const returned = new Candidate(await context.newPage(), first.person)
  await returned.page.goto('/batches/majors')
  await returned.signIn()
  await returned.expectColleges('0001', '0002', '0003')
})

test('a pause or a sign-in elsewhere ends the session, and the edits wait', async ({
  candidate,
  page,
  browser,
  site,
}) => {
  await page.clock.install()
  await page.goto('/batches/majors')
  await candidate.paste('0003 003')
  await page.clock.fastForward('29:00')
  await expect(candidate.dialog).toContainText('将自动退出')
  await page.clock.fastForward('01:30')
  await expect(page.getByRole('main')).toContainText('已自动退出')
  await page.reload()
  await candidate.signIn()
  await candidate.expectColleges('0003')

  const elsewhere = new Candidate(await browser.newPage(), candidate.person)
  await elsewhere.page.goto(site.url)
  await elsewhere.signIn()
  await expect(elsewhere.button('退出')).toBeVisible()
  await elsewhere.page.close()
  await candidate.button('保存').click()
  await expect(page.getByRole('main')).toContainText('未保存的修改还没有生效')
  await candidate.signIn()
  await expect(candidate.status).toContainText('第 1 版已保存')
})

test('the first load is small, and from this host alone', { tag: '@desktop' }, async ({ page, site }) => {
  const sizes: Promise<number>[] = []
  page.on('request', (request) => {
    expect(request.url()).toContain(site.url)
    sizes.push(request.sizes().then(({ responseBodySize }) => responseBodySize))
  })
  const stretcher = page.waitForResponse(/argon2/)
  await page.goto('/')
  await stretcher
  const bytes = (await Promise.all(sizes)).reduce((a, b) => a + b)
  console.log(`The first load is ${bytes} bytes.`)
  expect(bytes).toBeGreaterThan(50_000)
  expect(bytes).toBeLessThanOrEqual(120_000)
})

test('a browser that is too old is told so', { tag: '@desktop' }, async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, 'HTMLDialogElement'))
  await page.goto('/')
  await expect(page.getByRole('heading')).toHaveText('这个浏览器太旧，无法填报志愿')
})
