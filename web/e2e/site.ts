import { execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'

const run = promisify(execFile)

export function chromium() {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
    .find((path) => existsSync(path))
  if (!executablePath) throw new Error('chromium is not on PATH; make setup installs it')
  return { executablePath }
}

/** Builds the real binary, with the pages in web/dist, unless PAGES_BINARY names one. */
export async function build() {
  if (process.env.PAGES_BINARY) return undefined
  const folder = await mkdtemp(join(tmpdir(), 'zhiyuan-pages-'))
  process.env.PAGES_BINARY = join(folder, 'zhiyuan')
  await run('go', ['build', '-o', process.env.PAGES_BINARY, './cmd/zhiyuan'], { cwd: '..' })
  return () => rm(folder, { recursive: true })
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

export interface Person {
  name: string
  examNumber: string
  id: string
  code: string
}

/** A site of the real binary, set up as an operator would: through its commands. */
export class Site {
  private people = 0

  private constructor(
    readonly url: string,
    readonly folder: string,
    readonly stop: () => Promise<void>,
  ) {}

  static async start(settings: Record<string, string> = {}) {
    const binary = process.env.PAGES_BINARY ?? ''
    const folder = await mkdtemp(join(tmpdir(), 'zhiyuan-site-'))
    const address = `127.0.0.1:${await freePort()}`
    await run(binary, ['init', folder])
    const server = spawn(binary, ['serve', '--listen', address], {
      cwd: folder,
      stdio: 'ignore',
      env: { ...process.env, ...settings },
    })
    const stopped = once(server, 'exit')
    const site = new Site(`http://${address}`, folder, async () => {
      server.kill()
      await stopped
      await rm(folder, { recursive: true })
    })
    await expect(async () => expect((await fetch(`${site.url}/readyz`)).ok).toBe(true)).toPass({ timeout: 30_000 })
    return site
  }

  async command(...args: string[]) {
    return (await run(process.env.PAGES_BINARY ?? '', args, { cwd: this.folder })).stdout
  }

  async file(extension: string, text: string) {
    const path = join(this.folder, `${randomUUID()}.${extension}`)
    await writeFile(path, text)
    return path
  }

  /** Imports a batch that is open now, unless the settings say otherwise. */
  async batch(settings: Record<string, unknown>) {
    const hours = (n: number) => new Date(Date.now() + n * 3_600_000)
    const batches = [{ opens: hours(-1), closes: hours(49.5), ...settings }]
    await this.command('import', 'batches', await this.file('yaml', JSON.stringify({ batches })))
  }

  async plan(batch: string, csv: string, ...flags: string[]) {
    await this.command('import', 'plan', await this.file('csv', csv), '--batch', batch, ...flags)
  }

  /** Registers an invented candidate who takes physics, chemistry and biology. */
  async person(phone = ''): Promise<Person> {
    const serial = String(++this.people).padStart(3, '0')
    const digits = `99010120090315${serial}`
    const sum = digits.split('').reduce((total, digit) => ((total + Number(digit)) * 2) % 11, 0)
    const person = {
      name: `测试${'甲乙丙丁'.charAt(this.people % 4)}`,
      examNumber: `27990101150${serial}`,
      id: digits + '10X98765432'.charAt(sum),
    }
    const roster = `考生号,姓名,证件号码,区县,学校,班级,选考科目,总分,位次,手机号,邮寄地址
${person.examNumber},${person.name},${person.id},东区,第一中学,1班,物化生,612,8500,${phone},东区示例路1号`
    const codes = join(this.folder, `${serial}.csv`)
    await this.command('import', 'candidates', await this.file('csv', roster), '--codes', codes)
    const [code = ''] = /\w{4}-\w{4}-\w{4}/.exec(await readFile(codes, 'utf8')) ?? []
    return { ...person, code }
  }
}
