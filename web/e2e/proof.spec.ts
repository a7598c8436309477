import { readFile } from 'node:fs/promises'
import { expect } from '@playwright/test'
import { ownBatch, password, test } from './candidate'

test('where only a confirmed form counts', async ({ candidate: me, page, site }) => {
  const batch = await ownBatch(site, { counts: 'confirmed', unconfirms: 1, confirm_extra: '2h' })
  async function withPassword(action: string, secret = password) {
    if (!(await me.dialog.count())) await me.button(action).click()
    await me.field('再次输入密码').fill(secret)
    await me.dialog.getByRole('button', { name: action }).click()
  }
  await page.goto(`/batches/${batch.code}`)
  await me.paste('0001 0G')
  await me.save(1)
  await expect(me.status).toContainText('第 1 版未确认，只有确认后才有效')
  await page.goto(`/batches/${batch.code}/revisions/1/receipt`)
  await expect(page.getByRole('article')).toContainText('这一版只是保存，没有确认')
  await me.follow('首页')
  await expect(page.locator('.batch-card', { hasText: batch.name })).toContainText('保存后还须确认才有效')
  await me.follow(`核对并确认 ${batch.name}`)
  await me.button('去确认').click()
  await expect(page.locator('#confirming')).toBeFocused()
  await me.follow('填报志愿')
  await me.paste('0002 001')
  await me.follow('核对确认')
  await me.expectColleges('0001')
  await expect(me.rows).toContainText(/云汀大学.*68000 元\/年.*中外合作办学/)
  await expect(me.button('确认第 1 版')).toBeDisabled()
  await me.save(2)

  await withPassword('确认第 2 版', 'not the password')
  await expect(me.dialog.getByRole('alert')).toHaveText('密码不正确。')
  await me.expectAccessible()
  await withPassword('确认第 2 版')
  await expect(me.status).toContainText(/第 3 版已确认.*当前有效的是第 3 版/)
  await me.expectAccessible()
  await me.follow('填报志愿')
  await me.follow('要修改，请先取消确认')
  await expect(page.locator('.card').first()).toContainText('取消确认')
  await withPassword('取消确认')
  await expect(me.status).toContainText('第 4 版未确认')
  await me.follow('填报志愿')
  await me.paste('0003 001')

  await site.batch({ ...batch, closes: new Date(Date.now() - 1000) })
  await page.reload()
  await expect(page.getByRole('timer')).toContainText('前可确认')
  await me.button('去确认').click()
  await expect(page.getByRole('main')).toContainText('确认之后不能再取消')
  await withPassword('确认第 4 版')
  await expect(me.status).toContainText(/未保存的修改不会生效.*当前有效的是第 5 版/)
  await expect(me.button('取消确认')).toHaveCount(0)
  await me.follow('填报志愿')
  await expect(page.getByText('志愿已确认并锁定')).toHaveText('志愿已确认并锁定。')
})

test('abandoning, comparing and restoring', async ({ candidate: me, page }) => {
  await page.goto('/batches/groups')
  await me.paste('0001 201 001 002 是', '0002 201 003 是')
  await me.save(1)
  await me.paste('0003 201 001 否')
  await me.save(2)
  await me.button('放弃本批次…').click()
  await expect(me.dialog).toContainText('你将不参加本批次的投档和录取')
  await me.button('是，放弃本批次').click()
  await expect(me.status).toContainText(/已放弃.*当前没有有效志愿/)

  await me.follow('版本与回执')
  await expect(page.locator('.timeline > li')).toHaveText([
    /第 3 版\s*放弃/,
    /第 2 版.*3 个志愿.*Linux Chrome/,
    /第 1 版/,
  ])
  await me.follow('第 2 版')
  await expect(page.locator('.difference')).toHaveText([/新增\s*星浔师范大学 201\s+第 3 志愿/])
  await page.getByRole('combobox').selectOption('3')
  await expect(page.locator('.difference')).toHaveText([/删除/, /删除/, /删除/])
  await me.expectAccessible()
  await me.button('恢复这一版').click()
  await me.expectColleges('0001', '0002', '0003')
  await me.save(4)
})

test('a receipt passes on the public page and offline, and fails with one character changed', async ({
  candidate: me,
  page,
  site,
}) => {
  await page.goto('/batches/groups')
  await me.paste('0001 201 001 002 是', '0002 201 003 否')
  await me.save(1)
  await me.follow('核对确认')
  await me.follow('查看回执')
  await expect(page.getByRole('article')).toContainText(new RegExp(`${me.person.examNumber}.*云汀大学.*临床医学`))
  await expect(page.getByRole('img', { name: '二维码' })).toBeVisible()
  await me.expectAccessible()
  const link = (await page.getByRole('link', { name: '扫码核验' }).getAttribute('href')) ?? ''
  const [download] = await Promise.all([page.waitForEvent('download'), me.button('下载回执文件').click()])
  const file = await download.path()
  const altered = await site.file('txt', (await readFile(file, 'utf8')).replace('"003"', '"002"'))

  await me.button('退出').click()
  await page.goto(link)
  await expect(page.getByRole('main')).toContainText(new RegExp(`回执真实.*${me.person.examNumber}.*列表没有被核验`))
  await page.goto(link.replace('zy1.ey', 'zy1.ez'))
  await expect(page.getByRole('alert')).toContainText('签名不符')
  await page.route('**/check', (route) => route.fulfill({ status: 403, json: { code: 'address_blocked' } }), {
    times: 1,
  })
  await page.goto(link)
  await expect(page.getByRole('alert')).toHaveText(/^这个网络已被限制/)
  await page.locator('[type=file]').setInputFiles(file)
  await expect(page.getByRole('row')).toHaveText([/序号/, /0001.*001.*002.*服从/, /0002.*003.*不服从/])
  await me.expectAccessible()
  await page.locator('[type=file]').setInputFiles(altered)
  await expect(page.getByRole('alert')).toContainText('与签名时的不一致')

  const published = await (await page.request.get('/api/v1/receipts/keys')).text()
  expect(await site.command('public-key')).toBe(published)
  const offline = ['verify', '--config', 'absent.yaml', '--key', await site.file('pem', published)]
  expect(await site.command(...offline, file)).toMatch(/genuine.*0002 {2}201 {2}003 {2}不服从调剂/s)
  expect(await site.command(...offline, link)).toContain('the code alone')
  await expect(site.command(...offline, altered)).rejects.toThrow('not the ones that were signed')
})
