import { shallowRef } from 'vue'
import { Problem, request, type Call } from '@/api/request'
import { serverNow } from '@/ui/clock'
import type { components } from './schema'

export type Api = components['schemas']
export type Place = Api['Place']
export type Role = Api['Role']
export type State = Api['State']

/** Who is signed in: null for nobody, and undefined until that is known. */
export const me = shallowRef<Api['Me'] | null>()
/** Why the last session ended, unless its owner signed out. */
export const ending = shallowRef<'idle' | 'ended'>()

/** When the server last counted the session as used. */
export const usedAt = shallowRef(Date.now())

export const is = (...roles: Role[]) => !!me.value && roles.includes(me.value.role)

export type Query = Record<string, string | string[] | number | boolean | undefined>

export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    Array.isArray(value) ? value.map((item) => [name, item]) : value ? [[name, String(value)]] : [],
  )
  return pairs.length ? `${path}?${new URLSearchParams(pairs).toString()}` : path
}

/** A request that the page makes by itself is `unattended`, and does not keep the session alive. */
export async function ask<Answer>(path: string, call: Call & { unattended?: boolean } = {}): Promise<Answer> {
  const headers = { 'X-Staff': me.value?.login ?? '', ...(call.unattended ? { 'X-Unattended': '1' } : {}) }
  if (!call.unattended) usedAt.value = Date.now()
  try {
    return await request<Answer>(`/console${path}`, { ...call, headers })
  } catch (error) {
    if (error instanceof Problem && error.code === 'no_session') {
      if (me.value) ending.value = 'ended'
      me.value = null
    }
    throw error
  }
}

let changedAt = 0

/** Adds or changes a candidate. */
export function askChange(path: string, body: object): Promise<Api['Changed']> {
  return ask<Api['Changed']>(path, { body }).finally(() => (changedAt = serverNow()))
}

/** A node may for two seconds miss what is on its way to SQL. */
const doubt = 2500
/** A system that is further behind is not helped by being asked. */
const patience = 30_000

/** Lists follow the ledger from behind, so one that may lack the last change made here is loaded again. */
export const catchingUp = {
  every: 1000,
  when: (list: Api['Page']) => Date.parse(list.as_of) < changedAt + doubt && serverNow() < changedAt + patience,
}
