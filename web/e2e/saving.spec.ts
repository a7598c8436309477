import { expect } from '@playwright/test'
import { Candidate, ownBatch, test } from './candidate'
import { plan } from './plan'

test('a lost connection, and then a lost answer', async ({ candidate: me, page, context }) => {
  await page.goto('/batches/majors')
  await me.paste('0001 001', '0002 001')
  await context.setOffline(true)
  await me.rows.nth(0).getByRole('button', { name: '下移' }).click()
  await me.button('保存').click()
  await expect(me.status).toContainText(/还不知道是否成功.*若未成功：当前没有有效志愿/)
  await me.expectAccessible()
  await context.setOffline(false)
  await expect(me.status).toContainText('第 1 版已保存')

  let lost = 0
  await page.route('**/forms/majors', async (route) => {
    await route.fetch()
    await route.abort()
    lost++
  })
  await me.paste('0003 001')
  await me.button('保存').click()
  await expect.poll(() => lost).toBeGreaterThanOrEqual(2)
  await expect(me.status).toContainText(/还不知道是否成功.*若未成功：当前有效的是第 1 版/)
  await page.unrouteAll({ behavior: 'wait' })
  await expect(me.status).toContainText('第 2 版已保存')
  expect(await me.stored('majors')).toMatchObject({
    revision: 2,
    choices: [{ college: '0002' }, { college: '0001' }, { college: '0003' }],
  })
})

test('two tabs', async ({ candidate: first, page, context }) => {
  await page.goto('/batches/majors')
  await first.paste('0001 001')
  await first.save(1)
  const second = new Candidate(await context.newPage(), first.person)
  await second.page.goto('/batches/majors')
  await second.paste('0002 001')
  await first.paste('0003 001')
  await first.save(2)

  await second.button('保存').click()
  await expect(second.dialog).toContainText(/保存了第 2 版.*新增\s*岚皋理工大学.*删除\s*星浔师范大学/)
  await second.expectAccessible()
  expect(await second.stored('majors')).toMatchObject({ revision: 2 })
  await second.button('保存本页的志愿').click()
  await expect(second.status).toContainText('第 3 版已保存')

  await first.paste('0004 001')
  await first.button('保存').click()
  await first.button('保留第 3 版').click()
  await first.expectColleges('0001', '0002')
  await expect(first.status).toContainText('第 3 版已保存')
})

test('the deadline passes mid-edit', async ({ candidate: me, page, site }) => {
  const batch = await ownBatch(site, {})
  await page.goto(`/batches/${batch.code}`)
  await me.paste('0001 001')
  await me.save(1)
  await me.paste('0002 001')
  const closes = new Date(Date.now() + 8000)
  await site.batch({ ...batch, closes })
  await page.reload()
  await expect(page.getByRole('timer')).toContainText(/还剩 0 分 \d 秒/)

  await expect(me.status).toContainText(/已截止，未保存的修改不会生效.*当前有效的是第 1 版，共 1 个志愿/)
  await expect(me.button('上移')).toHaveCount(0)
  await expect.poll(Date.now, 'the page’s clock errs ahead').toBeGreaterThan(closes.getTime())
  await me.button('保存').click()
  await expect(me.status).toContainText('未保存：本批次已经截止')
  await me.expectAccessible()
  expect(await me.stored(batch.code)).toMatchObject({ revision: 1 })

  await site.batch(batch) // an extension
  await page.reload()
  await me.save(2)
})

test('a corrected plan is pointed out, and changes nothing', async ({ candidate: me, page, site }) => {
  const { code, name } = await ownBatch(site, {})
  await page.goto(`/batches/${code}`)
  await me.paste('0001 001', '0002 003', '0003 002')
  await me.save(1)
  const corrected = plan
    .replace('西市,201,003,法学,6,不限,4,5000,', '西市,201,003,法学,6,不限,4,9000,海岛校区')
    .replace(/0003.*,002,.*\n/, '')
  await site.plan(code, corrected, '--replace')

  await me.follow('首页')
  await expect(page.locator('.batch-card', { hasText: name })).toContainText('涉及第 2, 3 志愿')
  await me.follow(`继续填报 ${name}`)
  await expect(me.rows.nth(1)).toContainText(/学费已更正：原为“5000”，现为“9000”.*海岛校区/)
  await expect(me.rows.nth(2)).toContainText(/临床医学.*招生计划里没有专业 002/)
  await expect(me.status).toContainText('第 1 版已保存')
  await me.expectAccessible()
})
