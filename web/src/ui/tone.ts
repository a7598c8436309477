/** Each has a `tone-…` class in tokens.css. */
export type Tone = 'plain' | 'info' | 'good' | 'warn' | 'bad'
