package invent

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

var (
	// The commonest surnames come first.
	surnames = strings.Fields(`王 李 张 刘 陈 杨 黄 赵 吴 周 徐 孙 马 朱 胡 郭 何 林 高 罗 郑 梁 谢 宋 唐 许 邓 韩 冯 曹
		彭 曾 肖 田 董 潘 袁 蔡 蒋 余 于 杜 叶 程 魏 苏 吕 丁 任 卢 姚 沈 钟 姜 崔 谭 陆 范 汪 廖 石 金 韦 贾 夏 欧阳 司徒`)
	boysNames  = []rune("浩宇轩子涛俊杰博文泽睿铭哲天佑昊然凯鹏嘉豪志远航晨阳一鸣思源皓瑞辰逸")
	girlsNames = []rune("欣怡梓涵诗雨彤思琪佳妍婷雅静萱语嫣梦瑶若曦紫晴可馨心悦雯钰一诺慧敏")
	// Names that trip software up: a middle dot, and characters beyond the basic plane.
	rareNames = []string{"阿依古丽·艾山", "努尔兰·叶尔肯", "𠮷明轩", "刘𬀩", "王䶮", "娜仁其其格"}

	placeStarts = []rune("云星岚霁澜月鹤枫雪鹿萤棠芷霄曦檀鲸鸾翡茗")
	placeEnds   = []rune("汀屿栖渚麓涧岫浔陌垣砚阙岑漪皋坞樾泠峤蘅")
)

func personName(r *rand.Rand, male bool) string {
	if r.IntN(400) == 0 {
		return pick(r, rareNames)
	}
	given := girlsNames
	if male {
		given = boysNames
	}
	name := surnames[r.IntN(1+r.IntN(len(surnames)))] + string(pick(r, given))
	if r.IntN(6) > 0 {
		name += string(pick(r, given))
	}
	return name
}

// placeNames is the number of names after which placeName repeats.
const placeNames = 400

// placeName gives a name out of a fairy tale, which no map has.
func placeName(n int) string {
	return string(placeStarts[n%20]) + string(placeEnds[(n/20+n*7)%20])
}

// numeral writes a number as schools' names do.
func numeral(n int) string {
	digits := []string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	switch {
	case n < 10:
		return digits[n]
	case n < 20:
		return "十" + digits[n%10]
	case n < 100:
		return digits[n/10] + "十" + digits[n%10]
	default:
		return strconv.Itoa(n)
	}
}
