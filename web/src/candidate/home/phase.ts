import type { Batch } from '@/api/types'
import { now } from '@/ui/clock'

export type Phase = 'upcoming' | 'open' | 'confirming' | 'closed'

/** Where the server's clock stands in the window that the server worked out for this candidate. */
export function phase(batch: Batch): Phase {
  if (batch.sealed || now.value >= Date.parse(batch.confirm_closes)) return 'closed'
  if (now.value >= Date.parse(batch.closes)) return 'confirming'
  return now.value >= Date.parse(batch.opens) ? 'open' : 'upcoming'
}
