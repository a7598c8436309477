import { catalog } from '@/ui/language'

export const t = catalog({
  title: ['核对确认', 'Review'],
  heading: ['核对第 {revision} 版', 'Review revision {revision}'],
  stored: [
    '这是服务器上保存的志愿。请逐个核对院校全称、办学地点、学费和备注。',
    'This is what the server holds. Check each college’s full name, campus, fee and remarks.',
  ],
  nothing: ['还没有保存过志愿。', 'No choices are saved yet.'],
  abandoned: ['你已放弃本批次。', 'You have abandoned this batch.'],
  fileAgain: ['截止前仍可以重新填报。', 'You can file again until the deadline.'],
  unsaved: [
    '你还有未保存的修改，它们不在下面这一版里。请先保存或放弃修改，再来确认。',
    'You have unsaved edits, which are not in this revision. Save or discard them before you confirm.',
  ],
  toEditor: ['返回修改', 'Back to editing'],
  receipt: ['查看回执', 'Receipt'],
  optional: [
    '本批次以截止前最后一次保存为准，不确认也有效。确认后志愿会锁定，可以防止误改。',
    'In this batch your last save counts, confirmed or not. Confirming locks it against changes.',
  ],
  required: [
    '本批次只有确认过的志愿才有效。请在 {at} 前确认，确认后志愿会锁定。',
    'In this batch only a confirmed form counts. Confirm it by {at}; that locks it.',
  ],
  locked: ['志愿已确认并锁定。', 'Your choices are confirmed and locked.'],
  left: ['还可以取消确认 {left} 次。', 'Unconfirms left: {left}.'],
  noneLeft: ['确认之后不能再取消。', 'It cannot be unconfirmed.'],
  confirm: ['确认第 {revision} 版', 'Confirm revision {revision}'],
  confirmBody: ['“{batch}”，共 {count} 个志愿，{at} 保存。', '{batch}, saved {at}. Choices: {count}.'],
  unconfirm: ['取消确认', 'Unconfirm'],
  unconfirmBody: [
    '取消确认后可以修改，最后一次保存的志愿仍然有效。',
    'You can then edit again, and your last save still counts.',
  ],
  unconfirmRisk: [
    '取消确认后，你在本批次就没有有效志愿了，必须在 {at} 前重新确认。',
    'Once unconfirmed, nothing counts in this batch unless you confirm again by {at}.',
  ],
  password: ['再次输入密码', 'Your password again'],
})
