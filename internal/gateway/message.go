package gateway

import (
	"os"
	"time"

	"zhiyuan/internal/filing"
)

// Kind says what a message is about. Carriers want a template registered for each.
type Kind string

// The kinds.
const (
	ActivationCode Kind = "activation_code"
	ResetCode      Kind = "reset_code"
	ConfirmCode    Kind = "confirm_code"

	FormSaved       Kind = "form_saved"
	FormConfirmed   Kind = "form_confirmed"
	FormUnconfirmed Kind = "form_unconfirmed"
	FormAbandoned   Kind = "form_abandoned"
	PlanCorrected   Kind = "plan_corrected"
	NotFiled        Kind = "not_filed"
	NotConfirmed    Kind = "not_confirmed"

	PasswordChanged Kind = "password_changed"
	PasswordEnded   Kind = "password_ended"
	PhoneAdded      Kind = "phone_added"
	PhoneRemoved    Kind = "phone_removed"
)

const (
	ifNotYou  = "如非本人操作，请立即修改密码并联系区县招办。"
	ifUnasked = "如非本人申请，请立即联系区县招办。"
	keepIt    = "10分钟内有效。不要告诉任何人，包括老师和同学。"
)

// No text names a college or holds a link: others read a phone's screen, and frauds imitate links.
var texts = map[Kind]string{
	ActivationCode: "验证码${code}，用于激活账号，" + keepIt,
	ResetCode:      "验证码${code}，用于重设密码，" + keepIt,
	ConfirmCode:    "验证码${code}，用于确认${batch}志愿，" + keepIt,

	FormSaved:       "${name}：你的${batch}志愿于${time}保存为第${revision}版，共${count}个志愿。" + ifNotYou,
	FormConfirmed:   "${name}：你的${batch}志愿于${time}确认为第${revision}版，共${count}个志愿。" + ifNotYou,
	FormUnconfirmed: "${name}：你的${batch}志愿于${time}保存为第${revision}版，尚未确认，确认后才有效。" + ifNotYou,
	FormAbandoned:   "${name}：你于${time}放弃了${batch}，当前没有志愿。" + ifNotYou,
	PlanCorrected:   "${name}：${batch}招生计划有更正，涉及你的${count}个志愿。请在${time}前登录核对。",
	NotFiled:        "${name}：你还没有填报${batch}志愿，填报将于${time}截止。",
	NotConfirmed:    "${name}：你的${batch}志愿还没有确认，确认后才有效。确认将于${time}截止。",

	PasswordChanged: "${name}：你的账号于${time}设置了新密码。如非本人操作，请立即联系区县招办。",
	PasswordEnded:   "${name}：招办于${time}为你重新签发了激活码，原密码已失效。" + ifUnasked,
	PhoneAdded:      "${name}：本号码于${time}登记为你的联系电话。" + ifUnasked,
	PhoneRemoved:    "${name}：你的联系电话于${time}变更，本号码不再接收通知。" + ifUnasked,
}

// Values fill in a kind's text.
type Values map[string]string

// Message is one text to one phone.
type Message struct {
	// ID is the same in every repeat, so that the gateway can drop those.
	ID     string `json:"id"`
	Kind   Kind   `json:"kind"`
	Phone  string `json:"phone"`
	Values Values `json:"values"`
}

func (m Message) text() string {
	return os.Expand(texts[m.Kind], func(name string) string { return m.Values[name] })
}

// Time words a moment for a message.
func Time(t time.Time) string { return t.In(filing.China).Format("1月2日15:04") }

// Reaches reports whether a candidate gets messages. A rehearsal's candidates never do.
func Reaches(p *filing.Profile) bool { return p.Phone != "" && !p.Shadow }
