import type { Fault } from './types'

/** The server's refusal, or status 0 when nothing came back. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly errors: Fault[] = [],
    /** Milliseconds that the server asked us to wait. */
    readonly retryAfter = 0,
  ) {
    super(code)
  }

  /** Whether the request may have taken effect, or may yet. */
  get inDoubt() {
    return this.status < 400 || this.status >= 500
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.inDoubt || this.status === 429
  }
}

/** Narrows what a request threw. Anything else is a bug, and is thrown on. */
export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error
  throw error
}

export interface Call {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE'
  /** A Blob goes as it is, anything else as JSON. */
  body?: unknown
  headers?: Record<string, string>
  answer?: 'json' | 'blob' | 'text'
  /** Milliseconds to wait for the answer, where the usual is too little. */
  patience?: number
}

const patience = 15_000

export async function request<Answer>(path: string, call: Call = {}): Promise<Answer> {
  const { body, method = body === undefined ? 'GET' : 'POST', answer = 'json' } = call
  const file = body instanceof Blob
  const timeout = new AbortController()
  const timer = setTimeout(() => timeout.abort(), call.patience ?? (file ? 4 * patience : patience))
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers: { 'Content-Type': file ? 'application/octet-stream' : 'application/json', ...call.headers },
      body: file ? body : JSON.stringify(body),
      signal: timeout.signal,
    })
    if (!response.ok) throw await refusal(response)
    return (await response[answer]()) as Answer
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(0, 'no_answer')
  } finally {
    clearTimeout(timer)
  }
}

async function refusal(response: Response): Promise<Problem> {
  // A proxy's own error page is not JSON.
  const problem = (await response.json().catch(() => ({}))) as { code?: string; errors?: Fault[] }
  const retryAfter = 1000 * (Number(response.headers.get('Retry-After')) || 0)
  return new Problem(response.status, problem.code ?? 'unavailable', problem.errors, retryAfter)
}

/** How long to wait before try number `attempt` + 1. Jitter keeps a whole school from coming back at once. */
export function backOff(attempt: number, atLeast = 0): number {
  const ceiling = Math.min(1000 * 2 ** attempt, 15_000)
  return atLeast + (ceiling * (1 + Math.random())) / 2
}
