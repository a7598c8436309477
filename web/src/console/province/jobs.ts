import type { Phrase } from '@/ui/language'
import { ask, withQuery, type Api, type Query } from '../api'
import { actions } from '../words'

export const jobKinds: Record<string, Phrase> = {
  ...actions,
  export: ['导出志愿', 'Export forms'],
  'preview batches': ['预览批次', 'Preview batches'],
  'preview plan': ['预览招生计划', 'Preview a plan'],
  'preview candidates': ['预览考生', 'Preview candidates'],
  'preview round': ['预览征集名单', 'Preview a round'],
  'preview staff': ['预览工作人员', 'Preview staff'],
  'preview extension': ['预览延期', 'Preview an extension'],
}

export const steps: Record<string, Phrase> = {
  Reading: ['正在读取', 'Reading'],
  Checking: ['正在检查', 'Checking'],
  Importing: ['正在导入', 'Importing'],
  Exporting: ['正在导出', 'Exporting'],
  Extending: ['正在延期', 'Extending'],
  Counting: ['正在统计', 'Counting'],
  Withdrawing: ['正在撤回', 'Withdrawing'],
  Packing: ['正在打包', 'Packing'],
  'Waiting for another import or seal': ['等待其他导入或封存结束', 'Waiting for another import or seal'],
  "Waiting for this batch's seal or other extension": [
    '等待本批次的封存或其他延期结束',
    'Waiting for this batch’s seal or other extension',
  ],
}

export const fileNames: Record<string, Phrase> = {
  'codes.xlsx': ['激活码', 'Activation codes'],
  'invitations.xlsx': ['邀请码', 'Invitations'],
  'errors.xlsx': ['错误清单', 'Errors'],
}

export const startImport = (kind: string, file: Blob, query: Query) =>
  ask<Api['Job']>(withQuery(`/imports/${kind}`, query), { body: file, patience: 3_600_000 })
