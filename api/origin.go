package api

import (
	"net/netip"
	"strings"

	"github.com/gin-gonic/gin"

	"zhiyuan/internal/ledger"
)

// Each list is searched in order, as browsers name the others that they descend from.
var (
	systems = [][2]string{
		{"HarmonyOS", "HarmonyOS"}, {"OpenHarmony", "HarmonyOS"}, {"Android", "Android"}, {"iPhone", "iPhone"},
		{"iPad", "iPad"}, {"Windows", "Windows"}, {"Macintosh", "Mac"}, {"Linux", "Linux"},
	}
	browsers = [][2]string{
		{"MicroMessenger", "WeChat"}, {"QQBrowser", "QQ"}, {"HuaweiBrowser", "Huawei"}, {"UCBrowser", "UC"}, {"Quark", "Quark"},
		{"Edg", "Edge"}, {"Firefox", "Firefox"}, {"FxiOS", "Firefox"}, {"Chrome", "Chrome"}, {"CriOS", "Chrome"}, {"Safari", "Safari"},
	}
)

// OriginOf returns the request's address, and its device as a few fixed words
// such as "Android WeChat": short enough to keep with every entry, and never the client's own text.
func OriginOf(c *gin.Context) ledger.Origin {
	agent := c.Request.UserAgent()
	return ledger.Origin{Address: addressOf(c), Agent: strings.TrimSpace(firstNamed(systems, agent) + " " + firstNamed(browsers, agent))}
}

func addressOf(c *gin.Context) netip.Addr {
	address, _ := netip.ParseAddr(c.ClientIP())
	return address.Unmap()
}

func firstNamed(names [][2]string, agent string) string {
	for _, n := range names {
		if strings.Contains(agent, n[0]) {
			return n[1]
		}
	}
	return ""
}
