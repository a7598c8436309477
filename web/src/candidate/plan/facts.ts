import type { Major } from '@/api/types'
import { t } from './text'

const isNumber = (text: string) => /^[\d.]+$/.test(text)

/** A plan's own wording is kept, and only a bare number gets its unit. */
export function fee({ fee }: Major): string {
  return fee ? t(isNumber(fee) ? 'yuan' : 'fee', { fee }) : ''
}

function length(years: string): string {
  if (isNumber(years)) return t('wholeYears', { years })
  return t(years.endsWith('年') ? 'namedYears' : 'years', { years })
}

export function facts(major: Major): string[] {
  return [t('seats', { seats: major.seats }), major.years ? length(major.years) : '', fee(major)].filter(Boolean)
}

export function lowest({ score, rank }: NonNullable<Major['past']>[number]): string {
  return [score && t('pastScore', { score }), rank && t('pastRank', { rank })].filter(Boolean).join(' ')
}
