import { catalog, type Phrase } from '@/ui/language'

export const t = catalog({
  account: ['账号记录', 'Account history'],
  accountHint: [
    '这里列出每一次登录、保存，以及激活码的签发和使用。发现不是你本人的操作，请立即修改密码并联系区县招办。',
    'Every sign-in and save, and each activation code’s issue and use. If something was not you, change your password and tell your district office.',
  ],
  revisions: ['版本与回执', 'Revisions'],
  revisionsHint: [
    '每次保存或确认都会留下一个版本。点开可以比较差异、恢复，或打印回执。',
    'Each save or confirmation makes a revision. Open one to compare it, restore it, or print its receipt.',
  ],
  none: ['还没有记录。', 'Nothing yet.'],
  earlier: ['更早的记录', 'Earlier'],
  later: ['更新的记录', 'Later'],
  revision: ['第 {revision} 版', 'Revision {revision}'],
  count: ['{count} 个志愿', 'Choices: {count}'],
  abandon: ['放弃本批次', 'Abandoned'],
  times: ['共 {times} 次', '{times} times'],
  counts: ['当前有效', 'Counts'],
  compareWith: ['对比版本', 'Compare with'],
  changes: ['从第 {from} 版到第 {to} 版的变化', 'Changes from revision {from} to {to}'],
  all: ['全部志愿', 'All choices'],
  restore: ['恢复这一版', 'Restore'],
  restoreHint: [
    '恢复只是把这一版放回编辑页面，保存之后才会生效。',
    'Restoring puts it back in the editor. It counts once you save it.',
  ],
  receipt: ['查看回执', 'Receipt'],
})

export const kinds: Record<string, Phrase> = {
  save: ['保存志愿', 'Saved'],
  confirm: ['确认志愿', 'Confirmed'],
  unconfirm: ['取消确认', 'Unconfirmed'],
  register: ['招办建立账号，签发激活码', 'Registered by the office, and an activation code issued'],
  reissue: ['招办重新签发激活码，原密码失效', 'A new activation code issued by the office; the old password ended'],
  correct: ['招办更新了报名信息', 'Registration updated by the office'],
  remove: ['招办注销了账号', 'Account removed by the office'],
  activate: ['使用激活码，设置密码', 'Activation code used, and password set'],
  password: ['修改密码', 'Password changed'],
  reset: ['用短信验证码重设密码', 'Password reset with a code from the phone'],
  signed_in: ['登录', 'Signed in'],
  sign_in_failed: ['密码或激活码没有通过', 'A password or code was refused'],
  save_refused: ['一次提交没有得到成功答复', 'A change was not acknowledged'],
}
