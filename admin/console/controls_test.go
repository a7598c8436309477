package console_test

import (
	"net/http"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"

	"zhiyuan/admin/staff"
	"zhiyuan/internal/controls"
	"zhiyuan/internal/sitetest"
)

func TestTheProvinceBlocksAndSwitches(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	o.Config.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("10.0.0.5/32")}
	caller := netip.MustParseAddr("192.0.2.1")
	o.post(staff.Province, "/blocks", with(object{"network": "192.0.2.0/2"})).Refused(http.StatusBadRequest, "invalid_network")
	o.post(staff.Province, "/blocks", with(object{"network": "10.0.0.0/24"})).Refused(http.StatusBadRequest, "network_of_proxy")
	o.post(staff.Province, "/blocks", with(object{"network": "192.0.2.9/24", "minutes": 60})).OK(nil)
	o.post(staff.Province, "/switches", with(object{"feature": "search", "on": false})).OK(nil)
	assert.True(t, o.Controls.Snapshot().Blocked(caller))
	assert.True(t, o.Controls.Snapshot().Off(controls.Search))

	// The console still answers the blocked network, so a mistake can be undone.
	var shown struct {
		Blocks []struct{ Network, Until string }
	}
	o.as[staff.Province].Do(http.MethodGet, root+"/controls", nil).OK(&shown)
	assert.Equal(t, "192.0.2.0/24", shown.Blocks[0].Network)
	assert.NotEmpty(t, shown.Blocks[0].Until)
	o.post(staff.Province, "/blocks/lifting", with(object{"network": shown.Blocks[0].Network})).OK(nil)
	o.post(staff.Province, "/switches", with(object{"feature": "search", "on": true})).OK(nil)
	assert.True(t, o.Controls.Snapshot().Idle())

	trail := o.as[staff.Auditor].Do(http.MethodGet, root+"/audit", nil).Body.String()
	for _, action := range []string{"block", "lift block", "switch off", "switch on"} {
		assert.Contains(t, trail, `"action":"`+action+`"`)
	}
}
