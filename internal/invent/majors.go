package invent

import (
	"strings"

	"zhiyuan/internal/filing"
)

// field is a family of majors that share their terms. In the shape groups,
// each field that a college offers is one of its groups.
type field struct {
	group       string
	track       filing.Track
	requirement filing.Requirement
	majors      []string
	fee         int
	// remarks each go with some of the majors; always goes with all.
	remarks       []string
	always        string
	qualification string
	// offered is the percentage of colleges that have the field, and premium
	// the points that it takes above the college's lowest score.
	offered, premium int
	fewest, most     int
}

var (
	physicsAndChemistry = filing.Requirement{filing.Physics, filing.Chemistry}

	engineering = strings.Fields(`计算机科学与技术 软件工程 人工智能 数据科学与大数据技术 网络空间安全 物联网工程 电子信息工程 通信工程
		微电子科学与工程 集成电路设计与集成系统 光电信息科学与工程 自动化 机器人工程 电气工程及其自动化 机械设计制造及其自动化 车辆工程
		智能制造工程 能源与动力工程 新能源科学与工程 土木工程 水利水电工程 测绘工程 交通运输 飞行器设计与工程 数学与应用数学 物理学 统计学`)
	lifeSciences = strings.Fields(`临床医学 口腔医学 预防医学 医学影像学 药学 医学检验技术 生物科学 生物技术 生物医学工程 化学 应用化学
		化学工程与工艺 材料科学与工程 环境工程 食品科学与工程 制药工程 农学 动物医学`)
	business = strings.Fields(`经济学 金融学 金融工程 财政学 国际经济与贸易 会计学 财务管理 审计学 工商管理 市场营销 人力资源管理
		信息管理与信息系统 工程管理 物流管理 电子商务 法学 英语 建筑学 城乡规划`)
	humanities = strings.Fields(`汉语言文学 汉语国际教育 历史学 考古学 哲学 法学 知识产权 新闻学 网络与新媒体 广告学 英语 翻译 日语 法语
		教育学 小学教育 学前教育 社会学 社会工作 行政管理 会计学 金融学 旅游管理 文化产业管理`)
	politics = strings.Fields(`思想政治教育 政治学与行政学 国际政治 马克思主义理论 外交学 法学 纪检监察 民族学`)
	nursing  = strings.Fields(`护理学 助产学 康复治疗学 应用心理学 园林 风景园林 健康服务与管理`)

	campuses = []string{"办学地点：东湖校区", "办学地点：大学城校区", "第一学年在北山校区，其后在主校区"}
)

var fields = []field{
	{
		group: "201", track: filing.PhysicsTrack, requirement: physicsAndChemistry, majors: engineering, fee: 5800,
		remarks: append([]string{"不招单色识别不全的考生", "数学单科成绩不低于100分", "含卓越工程师班"}, campuses...),
		offered: 100, premium: 12, fewest: 7, most: 14,
	},
	{
		group: "202", track: filing.PhysicsTrack, requirement: physicsAndChemistry, majors: lifeSciences, fee: 6200,
		always: "不招色盲、色弱考生", remarks: campuses, offered: 55, premium: 6, fewest: 4, most: 9,
	},
	{
		group: "203", track: filing.PhysicsTrack, majors: business, fee: 5200, remarks: campuses,
		offered: 90, premium: 3, fewest: 6, most: 9,
	},
	{
		group: "204", track: filing.PhysicsTrack, requirement: filing.Requirement{filing.Physics, filing.Chemistry | filing.Biology},
		majors: nursing, fee: 5600, remarks: []string{"不招色盲考生", "只招女生"}, offered: 20, fewest: 2, most: 4,
	},
	{
		group: "205", track: filing.PhysicsTrack, requirement: physicsAndChemistry, majors: engineering, fee: 58000,
		always: "中外合作办学；只招英语语种考生", remarks: []string{"英语单科成绩不低于110分", "后两年在国外合作院校学习，费用另计"},
		offered: 20, premium: -18, fewest: 1, most: 3,
	},
	{
		group: "206", track: filing.PhysicsTrack, requirement: physicsAndChemistry, majors: engineering, fee: 5800,
		always: "国家专项计划", qualification: RuralQualification, offered: 12, premium: -10, fewest: 3, most: 6,
	},
	{
		group: "101", track: filing.HistoryTrack, majors: humanities, fee: 4800,
		remarks: append([]string{"含拔尖创新实验班"}, campuses...), offered: 95, premium: 6, fewest: 6, most: 12,
	},
	{
		group: "102", track: filing.HistoryTrack, requirement: filing.Requirement{filing.History, filing.Politics},
		majors: politics, fee: 4800, remarks: campuses, offered: 35, premium: 9, fewest: 2, most: 6,
	},
	{
		group: "103", track: filing.HistoryTrack, majors: business[:11], fee: 46000,
		always: "中外合作办学", remarks: []string{"英语单科成绩不低于105分"}, offered: 15, premium: -15, fewest: 1, most: 3,
	},
}

func yearsOf(major string) string {
	switch major {
	case "临床医学", "口腔医学", "预防医学", "医学影像学", "动物医学", "建筑学", "城乡规划":
		return "五年"
	}
	return "四年"
}
