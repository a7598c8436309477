import { asProblem, type Problem } from '@/api/request'
import { say, type Phrase, type Values } from '@/ui/language'
import type { Tone } from '@/ui/tone'
import type { Api, Place, Role, State } from './api'

export const t = (chinese: string, english: string, values?: Values) => say([chinese, english], values)

/** Words a code of the server's. One that has no words yet is shown as it is. */
export const word = (phrases: Record<string, Phrase>, code: string) => say(phrases[code] ?? [code, code])

export const number = (n: number) => n.toLocaleString('en')

export const roles: Record<Role, Phrase> = {
  province: ['省招办', 'Province'],
  district: ['区县招办', 'District'],
  school: ['学校', 'School'],
  class: ['班主任', 'Class teacher'],
  auditor: ['审计员', 'Auditor'],
}

export const levels: Phrase[] = [
  ['区县', 'District'],
  ['学校', 'School'],
  ['班级', 'Class'],
]

export const placeName = (name: string) => name || t('（未填）', '(none)')
export const wholePlace = (place: Place) => place.map(placeName).join(' · ') || t('全省', 'Whole province')

/** In the order in which bars stack them: done first. */
export const states: Record<State, { name: Phrase; tone: Tone }> = {
  finished: { name: ['已完成', 'Finished'], tone: 'good' },
  confirmed: { name: ['已确认', 'Confirmed'], tone: 'good' },
  saved: { name: ['已保存', 'Saved'], tone: 'info' },
  abandoned: { name: ['已放弃', 'Abandoned'], tone: 'plain' },
  attention: { name: ['需处理', 'Needs attention'], tone: 'bad' },
  unfinished: { name: ['尚未完成', 'Not finished'], tone: 'warn' },
  not_saved: { name: ['未保存', 'Not saved'], tone: 'warn' },
  not_activated: { name: ['未激活', 'Not activated'], tone: 'warn' },
  nothing_to_file: { name: ['无需填报', 'Nothing to file'], tone: 'plain' },
  unknown: { name: ['暂时未知', 'Unknown for now'], tone: 'plain' },
}
export const statesOf = (batch: Api['Batch']) =>
  (Object.keys(states) as State[]).filter((state) => batch.states.includes(state))

const fields: Record<string, string> = {
  姓名: 'Name',
  性别: 'Sex',
  证件类型: 'Document type',
  证件号码: 'ID number',
  手机号: 'Phone',
  区县: 'District',
  学校: 'School',
  班级: 'Class',
  科类: 'Track',
  选考科目: 'Subjects',
  总分: 'Score',
  位次: 'Rank',
  资格: 'Qualifications',
  体检: 'Health',
  收件人: 'Addressee',
  邮寄地址: 'Postal address',
  邮政编码: 'Postcode',
}
export const fieldOrder = Object.keys(fields)
export const fieldName = (field: string) => t(field, fields[field] ?? field)

export const actions: Record<string, Phrase> = {
  'sign in': ['登录', 'Sign in'],
  'sign out': ['退出', 'Sign out'],
  'enrol staff': ['验证邀请码', 'Use an invitation'],
  'activate staff': ['激活账号', 'Activate an account'],
  'invite staff': ['邀请工作人员', 'Invite staff'],
  'reset staff': ['重置工作人员账号', 'Reset staff'],
  'disable staff': ['停用账号', 'Disable staff'],
  'enable staff': ['启用账号', 'Enable staff'],
  'view candidate': ['查看考生', 'View a candidate'],
  'view timeline': ['查看时间线', 'View a timeline'],
  reveal: ['查看完整信息', 'Reveal personal data'],
  'correct candidate': ['更正考生信息', 'Correct a candidate'],
  'add candidate': ['补录考生', 'Add a candidate'],
  'suspend candidate': ['暂停填报资格', 'Suspend a candidate'],
  'restore candidate': ['恢复填报资格', 'Restore a candidate'],
  'reset password': ['重置考生密码', 'Reset a password'],
  'print codes': ['打印激活码', 'Print codes'],
  'reissue codes': ['重发激活码', 'Reissue codes'],
  'download list': ['下载名单', 'Download a list'],
  'download file': ['下载文件', 'Download a file'],
  'import batches': ['保存批次', 'Import batches'],
  'import plan': ['导入招生计划', 'Import a plan'],
  'import candidates': ['导入考生', 'Import candidates'],
  'import round': ['导入征集名单', 'Import a round'],
  'import staff': ['导入工作人员', 'Import staff'],
  extend: ['延长截止时间', 'Extend a deadline'],
  'withdraw extension': ['撤回个人延期', 'Withdraw personal extensions'],
  seal: ['封存', 'Seal'],
  reopen: ['解除封存', 'Reopen'],
  'export forms': ['导出志愿', 'Export forms'],
  'check audit': ['校验审计记录', 'Check the audit trail'],
  block: ['封禁网络', 'Block a network'],
  'lift block': ['解除封禁', 'Lift a block'],
  'switch off': ['关闭功能', 'Switch a feature off'],
  'switch on': ['开启功能', 'Switch a feature on'],
  rehearse: ['压力演练', 'Rehearse'],
  reindex: ['重建索引', 'Reindex'],
}

export const results: Record<string, Phrase> = {
  started: ['开始', 'Started'],
  running: ['进行中', 'Running'],
  done: ['完成', 'Done'],
  refused: ['被拒绝', 'Refused'],
  failed: ['失败', 'Failed'],
  interrupted: ['已中断', 'Interrupted'],
}
export const resultTone = (result: string): Tone =>
  result === 'done' ? 'good' : result === 'started' ? 'plain' : result === 'running' ? 'info' : 'bad'

export const problems: Record<string, Phrase> = {
  no_answer: ['连不上服务器，请检查网络。', 'The server cannot be reached. Check your connection.'],
  reload: ['页面没有加载完整，请刷新。', 'Part of the page did not load. Reload it.'],
  unavailable: ['服务器暂时无法处理，请稍后再试。', 'The server cannot do this just now. Try again shortly.'],
  internal: ['服务器出错了，请稍后再试。', 'Something went wrong on the server. Try again shortly.'],
  busy: ['请求太多，请稍等再试。', 'Too many requests. Wait a moment.'],
  invalid_request: ['填写的内容不完整或格式有误。', 'Something is missing, or in the wrong form.'],
  not_found: ['没有找到，可能已经过期。', 'Not found. It may have expired.'],
  too_large: ['文件太大。', 'The file is too large.'],
  no_session: ['请重新登录。', 'Sign in again.'],
  sign_in_failed: [
    '账号、密码或验证码不正确。每个动态验证码只能用一次，请等下一个再试。',
    'The login, the password or a code is wrong. Each authenticator code works once: wait for the next.',
  ],
  too_many_attempts: ['失败次数太多，请 {seconds} 秒后再试。', 'Too many failures. Try again in {seconds} seconds.'],
  address_refused: ['当前网络不能访问管理端。', 'The console does not answer this network.'],
  forbidden: ['这超出了你的权限或管理范围。', 'Your role or scope does not allow this.'],
  counting: ['名单还在统计中，请稍后再试。', 'The candidates are still being counted. Try again shortly.'],
  unknown_batch: ['没有这个批次。', 'There is no such batch.'],
  unknown_candidate: ['你的管理范围内没有这名考生。', 'No such candidate is in your scope.'],
  reason_required: ['请填写原因（200 字以内）。', 'Give a reason, of 200 characters at most.'],
  stale_revision: [
    '这名考生的信息刚被修改过，这次操作没有生效。请关闭窗口，核对后再试。',
    'This candidate has just been changed, so this was not done. Close this, look again, and retry.',
  ],
  invalid_network: [
    '请填写 IP 地址（如 203.0.113.7）或网段（如 203.0.113.0/24）。网段最大为 /16，IPv6 为 /32。',
    'Give an address such as 203.0.113.7, or a network such as 203.0.113.0/24: a /16 at the widest, or /32 in IPv6.',
  ],
  network_of_proxy: ['这个网段包含本站自己的代理服务器。', 'This network holds one of the site’s own proxies.'],
  too_many_blocks: ['封禁名单已满，请先解除一些。', 'The block list is full. Lift some first.'],
  cross_origin: ['请直接打开管理端再操作。', 'Open the console itself, and try again.'],
  login_taken: ['这个账号已经有人使用。', 'That login is taken.'],
  invalid_account: [
    '账号须为 3 至 40 位小写字母、数字或 . _ @ -；姓名不超过 20 字；范围须选到与角色相符的一级。',
    'A login is 3 to 40 of a-z, 0-9 and . _ @ -; a name is 20 characters at most; the scope must fit the role.',
  ],
  job_running: ['有导入或封存正在进行，请结束后再试。', 'An import or a seal is running. Try again when it ends.'],
  no_file: ['文件已过期，或在另一台服务器上。', 'The file has expired, or is on another node.'],
  deadline_too_early: [
    '新的截止时间须晚于现在，也晚于原截止时间。',
    'It must be later than now, and than the deadline.',
  ],
  invalid_fields: ['有的内容不正确。', 'Some fields are not valid.'],
}

export function explain({ code, retryAfter }: Problem, own: typeof problems = {}): string {
  return say(own[code] ?? problems[code] ?? [code, code], { seconds: retryAfter / 1000 })
}

/** Runs what a form does, and words what went wrong, in the form's `own` words where it has better ones. */
export async function attempt(work: () => Promise<unknown>, own?: typeof problems): Promise<string[]> {
  try {
    await work()
    return []
  } catch (error) {
    const problem = asProblem(error)
    const faults = problem.errors as unknown as Api['SheetProblem'][]
    return faults.length
      ? faults.map((fault) => `${fieldName(fault.column)}: ${t(fault.message_zh, fault.message)}`)
      : [explain(problem, own)]
  }
}
