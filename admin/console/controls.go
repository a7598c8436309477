package console

import (
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/controls"
	"zhiyuan/internal/records"
)

var (
	errProxy  = &api.Problem{Status: http.StatusBadRequest, Code: "network_of_proxy", Detail: "this network holds one of the site's own proxies"}
	errBlocks = &api.Problem{Status: http.StatusConflict, Code: "too_many_blocks", Detail: "the block list is full; lift some, or block wider networks"}
)

func (s *Service) getControls(c *call) error {
	type block struct {
		Network  string    `json:"network"`
		Reason   string    `json:"reason"`
		Operator string    `json:"operator"`
		Since    time.Time `json:"since"`
		Until    time.Time `json:"until,omitzero"`
	}
	if err := s.site.Controls.Refresh(c.ctx); err != nil {
		return err
	}
	now, blocks, switches := s.site.Controls.Snapshot(), []block{}, []gin.H{}
	for _, b := range now.Blocks {
		shown := block{Network: b.Network, Reason: b.Reason, Operator: b.Operator, Since: time.Unix(b.Since, 0)}
		if b.Ends != 0 {
			shown.Until = time.Unix(b.Ends, 0)
		}
		blocks = append(blocks, shown)
	}
	for _, f := range controls.Features {
		switches = append(switches, gin.H{"feature": f, "on": !now.Off(f)})
	}
	return c.answer(gin.H{"blocks": blocks, "switches": switches})
}

func (s *Service) setSwitch(c *call) error {
	var body struct {
		reasoned
		Feature controls.Feature `json:"feature"`
		On      *bool            `json:"on"`
	}
	switch err := c.decode(&body); {
	case err != nil:
		return err
	case !slices.Contains(controls.Features, body.Feature):
		return api.Invalid("there is no such feature")
	case body.On == nil:
		return api.Missing("on")
	}
	action := map[bool]string{true: "switch on", false: "switch off"}[*body.On]
	return s.control(c, action, string(body.Feature), body, func() error { return s.site.DB.SwitchFeature(c.ctx, string(body.Feature), *body.On) })
}

type blocking struct {
	reasoned
	Network string `json:"network"`
}

func (b blocking) network() (netip.Prefix, error) {
	n, err := controls.ParseNetwork(b.Network)
	if err != nil {
		return n, &api.Problem{Status: http.StatusBadRequest, Code: "invalid_network", Detail: err.Error()}
	}
	return n, nil
}

func (s *Service) addBlock(c *call) error {
	var body struct {
		blocking
		// Minutes is 0 for a block that holds until it is lifted.
		Minutes uint32 `json:"minutes"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	n, err := body.network()
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(s.site.Config.TrustedProxies, n.Overlaps):
		return errProxy
	case len(s.site.Controls.Snapshot().Blocks) >= controls.MaxBlocks:
		return errBlocks
	}
	b := records.Block{Network: n.String(), Reason: strings.TrimSpace(body.Reason), Operator: c.account.Operator(), Since: time.Now().Unix()}
	if body.Minutes > 0 {
		b.Ends = b.Since + 60*int64(body.Minutes)
	}
	return s.control(c, "block", b.Network, body, func() error { return s.site.DB.PutBlock(c.ctx, b) })
}

func (s *Service) liftBlock(c *call) error {
	var body blocking
	if err := c.decode(&body); err != nil {
		return err
	}
	n, err := body.network()
	if err != nil {
		return err
	}
	return s.control(c, "lift block", n.String(), body, func() error { return s.site.DB.LiftBlock(c.ctx, n.String()) })
}

// control makes a change on record, and has this node obey it at once.
func (s *Service) control(c *call, action, subject string, detail any, change func() error) error {
	return c.done(errors.Join(s.job(c).Audited(c.ctx, action, subject, detail, change), s.site.Controls.Refresh(c.ctx)))
}
