// Package roster imports candidates, and the lists that open later rounds to them.
package roster

import "zhiyuan/internal/sheet"

// The fields of a roster, in the order of layout.
const (
	examNumber = iota
	name
	idNumber
	district
	school
	class
	subjects
	score
	rank
	idType
	sex
	track
	phone
	health
	qualifications
	addressee
	address
	postcode
	fieldCount
)

var layout = sheet.Layout{
	examNumber:     {Name: "考生号", Required: true, Aliases: []string{"高考考生号", "考生编号", "KSH", "exam_number"}, Fallbacks: []string{"高考报名号", "报名号", "考号"}},
	name:           {Name: "姓名", Aliases: []string{"考生姓名", "学生姓名", "XM", "name"}},
	idNumber:       {Name: "证件号码", Private: true, Aliases: []string{"证件号", "身份证号", "身份证号码", "身份证", "身份证件号", "身份证件号码", "公民身份号码", "SFZH", "ZJHM", "id_number"}},
	district:       {Name: "区县", Aliases: []string{"县区", "区县名称", "县区名称", "县(市、区)", "报名区县", "所在区县", "QX", "QXMC", "XQMC", "district"}},
	school:         {Name: "学校", Aliases: []string{"中学", "学校名称", "中学名称", "毕业学校", "毕业中学", "所在学校", "就读学校", "XX", "ZXMC", "school"}},
	class:          {Name: "班级", Aliases: []string{"班级名称", "所在班级", "BJ", "BJMC", "class"}, Fallbacks: []string{"班号", "班"}},
	subjects:       {Name: "选考科目", Joined: true, Aliases: []string{"选科", "选科组合", "科目组合", "再选科目", "再选科目1", "再选科目2", "选考科目1", "选考科目2", "选考科目3", "XKKM", "subjects"}},
	score:          {Name: "总分", Aliases: []string{"高考总分", "总成绩", "高考成绩", "ZF", "score"}, Fallbacks: []string{"成绩", "分数"}},
	rank:           {Name: "位次", Aliases: []string{"全省位次", "省位次", "全省排名", "省排名", "排位", "省排位", "WC", "rank"}},
	idType:         {Name: "证件类型", Aliases: []string{"证件类别", "身份证件类型", "ZJLX", "id_type"}},
	sex:            {Name: "性别", Aliases: []string{"XB", "XBDM", "sex"}},
	track:          {Name: "科类", Aliases: []string{"科类名称", "考试科类", "KLMC", "track"}, Fallbacks: []string{"首选科目"}},
	phone:          {Name: "手机号", Private: true, Aliases: []string{"手机", "手机号码", "移动电话", "SJH", "phone"}, Fallbacks: []string{"联系电话", "电话", "LXDH"}},
	health:         {Name: "体检", Private: true, Aliases: []string{"体检结论", "体检结果", "体检受限", "TJJL", "health"}},
	qualifications: {Name: "资格", Aliases: []string{"报考资格", "专项资格", "资格类型", "qualifications"}},
	addressee:      {Name: "收件人", Aliases: []string{"收件人姓名", "通知书收件人", "SJR", "addressee"}},
	address:        {Name: "邮寄地址", Private: true, Aliases: []string{"通知书邮寄地址", "录取通知书邮寄地址", "收件地址", "YJDZ", "address"}, Fallbacks: []string{"通讯地址", "通信地址", "TXDZ"}},
	postcode:       {Name: "邮政编码", Aliases: []string{"邮编", "YZBM", "postcode"}},
}

// Template is the header of a clean roster.
func Template() []string { return layout.Names() }
