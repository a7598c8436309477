import type { Problem } from '@/api/request'
import type { Fault } from '@/api/types'
import { say, type Phrase } from '@/ui/language'

// The server decides, and these only put its codes into words. A test finds any code that is missing here.
export const problems: Record<string, Phrase> = {
  no_answer: ['连不上服务器，请检查网络。', 'The server cannot be reached. Check your connection.'],
  reload: ['页面没有加载完整，请检查网络后刷新。', 'Part of the page did not load. Check your connection and reload.'],
  unavailable: ['服务器暂时无法处理，请稍后再试。', 'The server cannot do this just now. Try again shortly.'],
  unsettled: [
    '服务器已收到，但还没有确定结果，请再试一次。',
    'The server has it, but the outcome is not settled yet. Try again.',
  ],
  internal: ['服务器出错了，请稍后再试。', 'Something went wrong on the server. Try again shortly.'],
  busy: ['现在人很多，请稍等再试。', 'The site is busy. Wait a moment and try again.'],
  too_fast: ['你的操作太频繁，请稍等再试。', 'You are going too fast. Wait a moment and try again.'],
  invalid_request: ['请求有误，请刷新页面后再试。', 'The request was not valid. Reload the page and try again.'],
  too_large: ['内容太大。', 'That is too large.'],
  sheet_too_large: ['文件不能超过 4 MB。', 'A file may be 4 MB at most.'],

  sign_in_failed: [
    '证件号码或密码不正确。第一次使用请先激活。',
    'The ID number or password is wrong. If this is your first visit, activate first.',
  ],
  activation_failed: ['证件号码或激活码不正确。', 'The ID number or the activation code is wrong.'],
  code_used: [
    '这个激活码已经用过了，请直接登录。如果不是你本人激活的，请立即联系区县招办。',
    'This code has been used: sign in instead. If it was not you who used it, tell your district office at once.',
  ],
  code_expired: [
    '激活码已过期，请向区县招办领取新的。',
    'This code has expired. Ask your district office for a new one.',
  ],
  too_many_attempts: ['输错的次数太多，请一分钟后再试。', 'Too many wrong attempts. Try again in a minute.'],
  captcha_required: ['请再输入下面的验证数字。', 'Enter the six digits below as well.'],
  captcha_wrong: ['验证数字不正确或已过期，请输入新的。', 'The six digits were wrong or too old. Enter the new ones.'],
  phone_code_required: ['请获取并输入短信验证码。', 'Get a code by text message, and enter it.'],
  phone_code_wrong: ['短信验证码不正确。', 'The code from the text message is wrong.'],
  phone_code_expired: [
    '短信验证码已过期或输错次数太多，请重新获取。',
    'The code is too old, or was tried too often. Get another.',
  ],
  phone_code_just_sent: ['刚刚发送过验证码，请一分钟后再获取。', 'A code has just been sent. Ask again in a minute.'],
  too_many_phone_codes: [
    '今天获取验证码的次数已用完，请联系区县招办。',
    'No more codes can be sent today. Ask your district office.',
  ],
  no_phone_codes: ['这里不能使用短信验证码。', 'No code can be sent for this.'],
  gateway_unavailable: ['短信暂时发不出去，请稍后再试。', 'The text message could not be sent. Try again shortly.'],
  cross_origin: ['请直接打开本站再操作。', 'Open this site itself, and try again.'],
  address_blocked: [
    '这个网络已被限制访问，请换一个网络（如手机流量），或联系区县招办。已保存的志愿不受影响。',
    'This network is blocked. Use another, such as mobile data, or ask your district office. What you saved is not affected.',
  ],
  switched_off: [
    '为保证保存志愿，这项功能暂时关闭。仍可以输入代码填报和保存。',
    'This is switched off for now, to keep saving fast. You can still enter codes and save.',
  ],
  wrong_password: ['密码不正确。', 'The password is wrong.'],
  no_session: ['请先登录。', 'Sign in first.'],
  session_ended: ['登录已失效，请重新登录。', 'Your session has ended. Sign in again.'],

  unknown_batch: ['没有这个批次。', 'There is no such batch.'],
  unknown_revision: ['没有这个版本。', 'There is no such revision.'],
  window_not_open: ['本批次还没有开始。', 'This batch has not opened yet.'],
  window_closed: ['本批次已经截止。', 'This batch has closed.'],
  batch_sealed: ['本批次已经封存。', 'This batch has been sealed.'],
  suspended: ['你的填报资格已被暂停。', 'You are suspended from filing.'],
  not_listed: ['你不在本轮征集志愿的名单中。', 'You are not on the list for this round.'],
  form_locked: ['志愿已确认，请先取消确认。', 'The form is confirmed. Unconfirm it first.'],
  nothing_to_confirm: ['没有可以确认的志愿。', 'There are no saved choices to confirm.'],
  not_confirmed: ['志愿还没有确认。', 'The form is not confirmed.'],
  no_unconfirms_left: ['取消确认的次数已经用完。', 'You may not unconfirm again.'],
  stale_revision: ['志愿已在别处改动，请重新核对。', 'The form was changed elsewhere. Review it again.'],
  against_rules: ['有志愿不符合要求。', 'Some choices break a rule.'],

  receipt_malformed: ['这不是回执，或者内容不完整。', 'This is not a receipt, or not a whole one.'],
  receipt_format: ['无法识别这份回执的格式版本。', 'The receipt is in a format that this site does not know.'],
  receipt_signature: [
    '签名不符：回执被改动过，或者不是本站签发的。',
    'The signature does not match: the receipt was altered, or is from another site.',
  ],
  receipt_choices: ['列出的志愿与签名时的不一致。', 'The listed choices are not the ones that were signed.'],
}

export const reasons: Record<string, Phrase> = {
  too_many_choices: ['本批次最多填 {value} 个志愿', 'This batch takes {value} choices at most'],
  too_many_majors: ['每个志愿最多填 {value} 个专业', 'A choice takes {value} majors at most'],
  no_majors: ['请至少选择一个专业', 'Choose at least one major'],
  wrong_shape: [
    '与本批次的志愿格式不符，请删除后重新添加',
    'This is not a choice of this batch’s kind. Remove it and add it again',
  ],
  adjust_missing: ['请选择是否服从调剂', 'Say whether you accept another major (调剂)'],
  adjust_required: ['本批次必须服从调剂', 'This batch requires accepting another major (调剂)'],
  unknown_college: ['招生计划里没有院校 {value}', 'The plan has no college {value}'],
  unknown_group: ['这所院校的招生计划里没有专业组 {value}', 'The plan has no group {value} at this college'],
  unknown_major: ['这里的招生计划里没有专业 {value}', 'The plan has no major {value} here'],
  repeated_choice: ['与第 {value} 志愿重复', 'This repeats choice {value}'],
  repeated_major: ['专业 {value} 填了两次', 'Major {value} is listed twice'],
  wrong_track: ['只招{value}类考生', 'Open to the {value} track only'],
  subjects_unmet: ['选考科目不符，要求 {value}', 'Requires the subjects {value}'],
  qualification_missing: ['需要“{value}”资格', 'Requires the qualification {value}'],
  below_line: ['你的总分没有达到本批次的控制线（{value} 分）', 'Your score is under this batch’s line of {value}'],
  no_score: [
    '本批次的控制线是 {value} 分，但还没有你的成绩',
    'This batch has a line of {value}, and no score is on record for you',
  ],

  colour_vision: ['有色觉要求，请对照体检结论：{value}', 'Limits colour vision; check your medical: {value}'],
  sex_limit: ['有性别要求：{value}', 'Limits sex: {value}'],
  language_limit: ['有外语语种或口试要求：{value}', 'Limits the foreign language: {value}'],
  subject_score: ['有单科成绩要求：{value}', 'Asks for a score in one subject: {value}'],
  no_adjust: [
    '不服从调剂：所选专业录满时可能被退档',
    'Without 调剂, the college may turn you away if these majors are full',
  ],
  high_fee: ['学费较高：{value}', 'The fee is high: {value}'],
}

export function explain({ code, status }: Pick<Problem, 'code'> & Partial<Problem>): string {
  const fallback = status === 429 ? problems.busy : undefined
  return say(problems[code] ?? fallback ?? ['请求被拒绝（{code}）。', 'The request was refused ({code}).'], { code })
}

export function reason({ code, value = '' }: Pick<Fault, 'code' | 'value'>): string {
  return say(reasons[code] ?? ['{code} {value}', '{code} {value}'], { code, value })
}
