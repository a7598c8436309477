import { request } from '@/api/request'
import type { Batch, College, Me, SearchResult } from '@/api/types'

export interface Search {
  q: string
  place: string
  level: string
  max_fee: string
  open: boolean
  offset: number
}

/** Asks without naming the candidate, so that all with the same subjects share a cached answer. */
function ask<Answer>(batch: Batch, me: Me, path: string, search?: Search) {
  const all = {
    version: batch.plan_version,
    track: me.track,
    subjects: me.subjects.join(),
    qualifications: me.qualifications?.join(),
    ...search,
  }
  const given = Object.entries(all).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))
  return request<Answer>(`/plans/${batch.code}${path}?${new URLSearchParams(given).toString()}`)
}

export const searchPlan = (batch: Batch, me: Me, search: Search) => ask<SearchResult>(batch, me, '', search)

export const findCollege = (batch: Batch, me: Me, code: string) =>
  ask<College>(batch, me, `/colleges/${encodeURIComponent(code)}`)
