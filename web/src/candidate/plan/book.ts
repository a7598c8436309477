import { shallowReactive } from 'vue'
import type { Choice, Major, Offer } from '@/api/types'

type Unit = Pick<Choice, 'college' | 'group'>

export type Heading = Pick<Offer, 'college_name' | 'group_name' | 'place' | 'level'>

const key = (unit: Unit, major = '') => `${unit.college}\n${unit.group ?? ''}\n${major}`

/** What the page has been told of the plan: the names and facts behind a form's codes. */
export class Book {
  private readonly headings = shallowReactive(new Map<string, Heading>())
  private readonly majors = shallowReactive(new Map<string, Major>())

  learn(offers: Offer[]): this {
    for (const offer of offers) {
      const { college_name, group_name, place, level } = offer
      revise(this.headings, key(offer), { college_name, group_name, place, level })
      for (const major of offer.majors) revise(this.majors, key(offer, major.code), major)
    }
    return this
  }

  heading(unit: Unit) {
    return this.headings.get(key(unit))
  }

  major(unit: Unit, code: string) {
    return this.majors.get(key(unit, code))
  }

  majorName(unit: Unit, code: string) {
    return this.major(unit, code)?.name ?? code
  }

  /** A choice in a few words. */
  label(choice: Choice, single: boolean) {
    const major = choice.majors?.[0]
    const detail = single && major ? this.majorName(choice, major) : choice.group
    return [this.heading(choice)?.college_name ?? choice.college, detail].join(' ').trim()
  }
}

/** Leaves an equal value in place, so that the rows showing it are not drawn again. */
export function revise<Value>(map: Map<string, Value>, name: string, value: Value) {
  if (JSON.stringify(map.get(name)) !== JSON.stringify(value)) map.set(name, value)
}
