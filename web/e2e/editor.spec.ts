import { readFile } from 'node:fs/promises'
import { expect, type Locator, type Page } from '@playwright/test'
import { password, test } from './candidate'

async function drag(page: Page, from: Locator, to: Locator, touch: boolean) {
  await to.evaluate((element) => element.scrollIntoView({ block: 'center' }))
  const [start, end] = [await from.boundingBox(), await to.boundingBox()]
  if (!start || !end) throw new Error('a row is not on screen')
  const at = (share: number) => ({ x: start.x + 20, y: start.y + 12 + share * (end.y - 8 - start.y - 12) })
  const device = await page.context().newCDPSession(page)
  const send = (step: 0 | 1 | 2, share: number) =>
    touch
      ? device.send('Input.dispatchTouchEvent', {
          type: (['touchStart', 'touchMove', 'touchEnd'] as const)[step],
          touchPoints: step < 2 ? [at(share)] : [],
        })
      : device.send('Input.dispatchMouseEvent', {
          type: (['mousePressed', 'mouseMoved', 'mouseReleased'] as const)[step],
          button: 'left',
          buttons: 1,
          ...at(share),
        })
  await send(0, 0)
  await expect(page.locator('.sortable-chosen')).toHaveCount(1)
  for (let step = 1; step <= 10; step++) await send(1, step / 10)
  await expect(page.locator('.editable > li').first()).toHaveClass(/sortable-ghost/)
  await send(2, 1)
}

test('majors: search, type codes, reorder in every way, save and reload', async ({ candidate: me, page, hasTouch }) => {
  await me.follow('开始填报 常规批')
  await me.show('搜索')
  const search = page.getByRole('searchbox')
  await search.fill('ytdx kg')
  await me.button(/另有 1 个你不能报/).click()
  await expect(page.locator('.offer-result')).toHaveText([
    /云汀大学.*考古学.*计划 3 人.*9000位.*选考科目不符，要求 历史/,
  ])
  await search.fill('云汀大学计算机')
  await me.button('添加 云汀大学 计算机科学与技术').click()
  await search.fill('')
  await me.field('地区').selectOption('西市')
  await me.field('学费').selectOption('6000')
  await expect(page.locator('.offer-result .major-name')).toHaveText([/计算机/, /法学/, /考古/])
  await me.expectAccessible()
  await me.button('添加 岚皋理工大学 法学').click()

  await me.show('输入代码')
  await page.route('**/colleges/*', (route) => route.abort())
  await me.field('院校代码').fill('０００３')
  await me.field('专业代码').fill('0g')
  await expect(me.button('立即重试')).toBeVisible()
  await me.button('加入志愿').click()
  await expect(page.locator('.code-entry > .field-error')).toContainText('还没有查到这个代码')
  await page.unrouteAll()
  await expect(page.locator('.code-entry')).toContainText(/星浔师范大学.*会计学.*68000 元\/年.*中外合作办学/)
  await me.button('加入志愿').click()
  await me.show('我的志愿')
  await expect(me.rows.nth(2)).toContainText('学费较高')
  await expect(me.status).toContainText('有未保存的修改')

  await me.rows.nth(2).getByRole('button', { name: '上移' }).click()
  await me.expectColleges('0001', '0003', '0002')
  await me.rows.nth(0).getByRole('button', { name: '移到…' }).click()
  await me.field('移到第几位').fill('3')
  await me.expectAccessible()
  await me.button('移动').click()
  await me.expectColleges('0003', '0002', '0001')
  await drag(page, me.rows.nth(1).locator('.handle'), me.rows.nth(0).locator('.handle'), hasTouch)
  await me.expectColleges('0002', '0003', '0001')
  await me.rows.nth(0).getByRole('button', { name: '删除' }).click()
  await me.button('撤销').click()

  await me.rows.nth(1).getByRole('button', { name: '移到…' }).click()
  await me.button('在它前面插入新志愿').click()
  await me.field('院校代码').fill('0004')
  await me.field('专业代码').fill('002')
  await expect(page.locator('.code-entry')).toContainText('临床医学')
  await me.button('加入志愿').click()

  await page.reload()
  await me.expectColleges('0002', '0004', '0003', '0001')
  await expect(me.status).toContainText('有未保存的修改')
  await me.save(1)
  await page.reload()
  await expect(me.status).toContainText('当前有效的是第 1 版，共 4 个志愿')
  await expect(me.rows.nth(1)).toContainText(/临床医学.*有色觉要求/)
  await me.expectAccessible()
  expect((await me.stored('majors')).choices.map(({ college, majors }) => [college, majors].join())).toEqual([
    '0002,003',
    '0004,002',
    '0003,0G',
    '0001,001',
  ])
})

test('groups: ranked majors and 调剂', async ({ candidate: me, page, isMobile }) => {
  await page.goto('/batches/groups')
  await me.show('搜索')
  await me.button('选专业 云汀大学 201').click()
  const major = (name: string) => me.dialog.getByRole('checkbox', { name })
  await expect(major('考古学')).toBeDisabled()
  for (const name of ['法学', '计算机', '会计学']) await major(name).check()
  await expect(major('临床医学')).toBeDisabled()
  await expect(me.dialog).not.toContainText('9000')
  await me.button('加入志愿').click()
  await expect(me.dialog.getByRole('alert')).toHaveText('请选择是否服从调剂')
  await me.field('不服从').check()
  await me.expectAccessible()
  await me.button('加入志愿').click()

  await me.show('我的志愿')
  await expect(me.rows).toContainText('可能被退档')
  await me.button('改专业').click()
  if (isMobile) await me.button('已选顺序 3/3').click()
  await me.button('上移 会计学').click()
  await me.field('服从').check()
  await me.button('完成').click()
  await me.save(1)
  expect((await me.stored('groups')).choices).toEqual([
    { college: '0001', group: '201', majors: ['003', '0G', '001'], adjust: true },
  ])
})

test('a sheet of 96 is previewed, refused by row, mended, saved and downloaded', async ({ candidate: me, page }) => {
  const rows = Array.from({ length: 96 }, (_, i) => `${1 + Math.floor(i / 4)},${['1', '2', '3', '0G'][i % 4] ?? ''}`)
  const upload = (name: string, buffer: Buffer) =>
    me.dialog.locator('[type=file]').setInputFiles({ name, buffer, mimeType: 'text/csv' })
  await page.goto('/batches/majors')
  await me.button('导入').click()
  await upload('坏.csv', Buffer.from('院校代码,专业代码\n0001,5.00E+01\n'))
  await expect(me.dialog.getByRole('alert')).toContainText(/表格第 2 行.*科学计数法/)
  await me.expectAccessible()
  await upload('好.csv', Buffer.from(['院校代码,专业代码', ...rows.with(49, '30,5')].join('\n')))
  await expect(me.dialog).toContainText(/读到 96 个志愿.*选考科目不符/)
  await me.button('使用这些志愿').click()

  await me.button('保存').click()
  await expect(me.status).toContainText('未保存：有志愿不符合要求')
  await expect(me.rows.nth(49)).toBeInViewport()
  await expect(me.rows.nth(49)).toContainText('选考科目不符，要求 历史')
  await me.rows.nth(49).getByRole('button', { name: '删除' }).click()
  await me.paste('0030 001')
  await me.save(1)

  const [download] = await Promise.all([page.waitForEvent('download'), me.button('下载').click()])
  await me.button('导入').click()
  await upload(download.suggestedFilename(), await readFile(await download.path()))
  await me.button('替换现有志愿').click()
  await expect(me.status).toContainText(/第 1 版已保存.*共 96 个志愿/)
  await me.show('搜索')
  await expect(page.getByText('已填满 96 个志愿')).toBeVisible()
})

test(
  'colleges: from signing in to confirming by keyboard alone',
  { tag: '@desktop' },
  async ({ candidate: me, page, context }) => {
    const { keyboard } = page
    async function tabTo(target: Locator, key = 'Tab') {
      await expect(target).toBeVisible()
      for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
        expect(presses).toBeLessThan(60)
        await keyboard.press(key)
      }
    }
    async function press(target: Locator, key?: string) {
      await tabTo(target, key)
      await keyboard.press('Enter')
    }

    await context.clearCookies()
    await page.goto('/')
    await tabTo(me.field('证件号码'))
    await keyboard.type(me.person.id)
    await keyboard.press('Tab')
    await keyboard.type(`${password}\n`)
    await press(page.getByRole('link', { name: '开始填报 提前批' }))
    for (const [initials, name] of Object.entries({ ytdx: '云汀大学', xxsf: '星浔师范大学' })) {
      await tabTo(page.getByRole('searchbox'), initials === 'ytdx' ? 'Tab' : 'Shift+Tab')
      await keyboard.press('Control+a')
      await keyboard.type(initials)
      await expect(page.locator('.offer-result')).toHaveText([new RegExp(name)])
      await press(me.button(`选专业 ${name}`))
      await tabTo(me.dialog.getByRole('checkbox', { name: '法学' }))
      await keyboard.press('Space')
      await tabTo(me.field('服从'))
      await keyboard.press('Space')
      await press(me.button('加入志愿'))
    }
    await tabTo(me.rows.nth(1).locator('.handle'), 'Shift+Tab')
    await keyboard.press('ArrowUp')
    await expect(me.button('第 1 志愿：星浔师范大学，移动')).toBeFocused()
    await keyboard.press('Delete')
    await me.expectColleges('0001')
    await keyboard.press('Control+z')
    await keyboard.press('Control+s')
    await expect(me.status).toContainText('第 1 版已保存')
    await press(page.getByRole('link', { name: '核对确认' }), 'Shift+Tab')
    await press(me.button('确认第 1 版'))
    await keyboard.type(`${password}\n`)
    await expect(me.status).toContainText('第 2 版已确认')
    expect((await me.stored('colleges')).choices).toEqual(
      ['0003', '0001'].map((college) => ({ college, majors: ['003'], adjust: true })),
    )
  },
)
