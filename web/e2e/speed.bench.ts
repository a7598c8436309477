import { expect, type Page } from '@playwright/test'
import type { SearchResult } from '../src/api/types'
import { test, type Candidate } from './candidate'
import { shapes } from './plan'
import type { Site } from './site'

// npm run bench. PLAN and GROUPS_PLAN name real plans, each as a file and its import flags; without them plans are invented.

const pick = (list: string, n: number) => list.split(' ')[n % list.split(' ').length] ?? ''

function invented(): string {
  const rows = Array.from({ length: 24_240 }, (_, n) => {
    const college = Math.floor(n / 24)
    const place = String.fromCharCode(0x6c5f + (college % 101), 0x5c71 + Math.floor(college / 101))
    const major = pick('计算机科学与技术 临床医学 法学 会计学 汉语言文学 自动化 数学与应用数学', n)
    return `${10001 + college},${place}${pick('大学 理工大学 师范学院', college)},20${n % 3},${101 + (n % 24)},${major},5,不限,4,6000,第一学年在东区；含卓越班`
  })
  return ['院校代码,院校名称,专业组代码,专业代码,专业名称,计划数,选考科目要求,学制,学费,备注', ...rows].join('\n')
}

async function fill(me: Candidate, site: Site, shape: 'majors' | 'groups', real?: string) {
  const [code, most] = [`full-${shape}`, shape === 'majors' ? 1 : 6]
  await site.batch({ ...shapes[shape], code, majors_per_choice: most, show_ranks: true })
  if (real) await site.command('import', 'plan', ...real.split(' '), '--batch', code)
  else await site.plan(code, invented())
  const ask = async (path: string) =>
    (await (await me.page.request.get(`/api/v1/plans/${code}${path}&open=true&subjects=物化生`)).json()) as SearchResult
  const rows: string[] = []
  for (let offset = 0; rows.length < shapes[shape].choices; offset += 20) {
    for (const found of (await ask(`?offset=${offset}`)).offers) {
      const offer =
        most === 1
          ? found
          : (await ask(`/colleges/${found.college}?`)).offers.find(({ group }) => group === found.group)
      const majors = offer?.majors.filter(({ closed }) => !closed).slice(0, most) ?? []
      if (majors.length === most)
        rows.push([found.college, found.group, ...majors.map((major) => major.code), '是'].join(' '))
    }
  }
  await me.page.goto(`/batches/${code}`)
  await me.paste(...rows.slice(0, shapes[shape].choices))
  await me.save(1)
}

/** Milliseconds from the input event until the frame that shows its effect on `watched` has been produced. */
async function time(page: Page, event: string, watched: string, act: () => Promise<void>) {
  const pending = await page.evaluateHandle(
    ([event, watched]) => ({
      took: new Promise<number>((resolve) => {
        let start = 0
        addEventListener(event, ({ timeStamp }) => (start = timeStamp), { once: true, capture: true })
        const observer = new MutationObserver(() => {
          observer.disconnect()
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
        })
        observer.observe(document.querySelector(watched) ?? document, {
          childList: true,
          subtree: true,
          characterData: true,
        })
      }),
    }),
    [event, watched] as const,
  )
  await act()
  // Asking the page at once would be work for it, and be counted.
  await page.waitForTimeout(450)
  return pending.evaluate(({ took }) => took)
}

function report(what: string, times: number[]) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round)
  console.log(
    `${what}: median ${sorted[sorted.length >> 1] ?? 0} ms, slowest ${sorted.at(-1) ?? 0} ms, of ${sorted.length}`,
  )
}

for (const shape of ['majors', 'groups'] as const) {
  test(`a full form of ${shape}, on a CPU four times slower`, async ({ candidate: me, page, site }) => {
    await fill(me, site, shape, process.env[shape === 'majors' ? 'PLAN' : 'GROUPS_PLAN'])
    await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 })

    for (const keys of ['ArrowDown '.repeat(12), 'End Home '.repeat(6)]) {
      await me.rows.nth(10).locator('.handle').focus()
      const times = []
      for (const key of keys.trim().split(' '))
        times.push(await time(page, 'keydown', '.editable', () => page.keyboard.press(key)))
      report(`${shape}, moving by ${keys.startsWith('End') ? 'the whole list' : 'one row'}`, times)
    }
    await expect(me.status).toContainText('有未保存的修改')

    await me.show('搜索')
    const times = []
    for (const query of '理工 jsj 师范 临床 sf 法学 医 会计 zdh 数学 hyy 学院 lg 文学 yx'.split(' ')) {
      await page.getByRole('searchbox').selectText()
      times.push(await time(page, 'input', '.plan-search-results', () => page.keyboard.insertText(query)))
    }
    report(`${shape}, searching`, times)
  })
}
