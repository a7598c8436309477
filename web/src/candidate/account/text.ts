import { catalog } from '@/ui/language'

export const t = catalog({
  signIn: ['登录', 'Sign in'],
  signInTitle: ['考生登录', 'Sign in'],
  tagline: ['把每一个志愿，稳稳地交上去', 'File every choice, and know that it is in'],
  promiseSaved: [
    '是否已保存、哪一版有效，始终显示在屏幕上',
    'Always on screen: is it saved, and which revision counts',
  ],
  promiseYours: ['只有你本人能填报，老师和招办都不能代填', 'Only you can file. No teacher or office can do it for you'],
  promiseProof: ['每一版都有记录，可打印带数字签名的回执', 'Every revision is kept, with a signed receipt to print'],
  idNumber: ['证件号码', 'ID number'],
  idHint: ['高考报名时使用的身份证或其他证件', 'The one that you registered for the exam with'],
  password: ['密码', 'Password'],
  showPassword: ['显示', 'Show'],
  hidePassword: ['隐藏', 'Hide'],
  firstTime: ['第一次使用？', 'First time here?'],
  activateLink: ['用激活码设置密码', 'Activate with your code'],
  forgot: [
    '忘记密码：请本人带证件到区县招办领取新的激活码，已保存的志愿不受影响。',
    'Forgot your password? Take your ID to the district office for a new code. What you saved is not affected.',
  ],
  activateTitle: ['激活账号', 'Activate your account'],
  activate: ['激活并登录', 'Activate and sign in'],
  code: ['激活码', 'Activation code'],
  codeHint: ['由学校或区县招办发给你本人，只能使用一次', 'From your school or district office. It works once'],
  activated: ['已经激活过？', 'Already activated?'],
  newPassword: ['新密码', 'New password'],
  newPasswordHint: [
    '至少 8 位，不要用生日或证件号码。不要告诉任何人，包括老师和同学。',
    'At least 8 characters, with no birthday or ID number. Tell nobody, not even teachers or classmates.',
  ],
  again: ['再次输入新密码', 'New password again'],
  currentPassword: ['当前密码', 'Current password'],
  changePassword: ['修改密码', 'Change password'],
  changed: ['密码已修改，其他设备上的登录已失效。', 'Your password is changed. Any other device is signed out.'],
  changeUnknown: [
    '没有收到答复，密码可能已经修改。如果被要求重新登录，请先试新密码。',
    'No answer came, so the password may have changed. If you are asked to sign in, try the new one first.',
  ],
  activationUnknown: [
    '没有收到答复，账号可能已经激活。请再试一次；如果提示激活码无效，请直接用新密码登录。',
    'No answer came, so the account may be active. Try again; if the code is refused, sign in with the new password.',
  ],
  missing: ['请输入{field}', '{field} is missing'],
  short: ['密码至少要有 8 位', 'Use at least 8 characters'],
  digits: ['密码不能全是数字', 'Use more than digits'],
  personal: [
    '密码不能包含生日、证件号码、考生号或激活码的片段',
    'Leave out your birthday, and parts of your ID number, exam number or code',
  ],
  guessable: [
    '这个密码太容易被猜到，请避开常见词、连续或重复的字符',
    'Too easy to guess: avoid common words, runs and repeats',
  ],
  mismatch: ['两次输入的密码不一致', 'The two passwords differ'],
  signed_out: ['你已退出登录。', 'You are signed out.'],
  ended: [
    '登录已失效，可能是在别处登录过。已保存的志愿不受影响；未保存的修改还没有生效，重新登录后可以继续。',
    'Your session has ended, perhaps by a sign-in elsewhere. What you saved is safe. Unsaved edits do not count yet: sign in to go on with them.',
  ],
  idle: [
    '长时间没有操作，已自动退出。未保存的修改还没有生效，重新登录后可以继续。',
    'You were signed out after a long pause. Unsaved edits do not count yet: sign in to go on with them.',
  ],
  stillThere: ['还在吗？', 'Still there?'],
  idleSoon: [
    '为防止他人使用你的账号，{left}后将自动退出。未保存的修改会留在这台设备上。',
    'To keep others out of your account, you will be signed out in {left}. Unsaved edits stay on this device.',
  ],
  stay: ['继续填报', 'Stay signed in'],
})
