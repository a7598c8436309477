const colleges = [
  '云汀大学',
  '岚皋理工大学',
  '星浔师范大学',
  ...Array.from({ length: 27 }, (_, i) => `示例第${i + 4}学院`),
]

const majors = [
  '001,计算机科学与技术,12,物理和化学,4,6000,',
  '002,临床医学,8,物理和化学,5,7000,不招色盲考生',
  '003,法学,6,不限,4,5000,',
  '0G,会计学,9,不限,4,68000,中外合作办学',
  '005,考古学,3,历史,4,5000,',
]

/** An invented plan: colleges 0001 to 0030, each with a group 201 of five majors, the last closed to our candidates. */
export const plan = [
  '院校代码,院校名称,所在地,专业组代码,专业代码,专业名称,计划数,选考科目要求,学制,学费,备注,2026最低位次',
  ...colleges.flatMap((name, i) =>
    majors.map(
      (major) => `${String(i + 1).padStart(4, '0')},${name},${i === 1 ? '西市' : '东市'},201,${major},${9000 + i}`,
    ),
  ),
].join('\n')

export const shapes = {
  majors: { name: '常规批', shape: 'majors', choices: 96 },
  groups: { name: '本科批', shape: 'groups', choices: 45, majors_per_choice: 3 },
  colleges: { name: '提前批', shape: 'colleges', choices: 2, majors_per_choice: 6 },
}
