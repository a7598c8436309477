/** A date and time as typed is Beijing's, wherever the device thinks it is. */
export const fromField = (typed: string) => (typed ? `${typed}:00+08:00` : undefined)

export const toField = (time: string | number) =>
  new Date(new Date(time).getTime() + 8 * 3_600_000).toISOString().slice(0, 16)
