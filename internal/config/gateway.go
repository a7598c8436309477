package config

import (
	"net/netip"
	"net/url"
	"time"
)

// Gateway is the operator's SMS gateway. Without a URL nothing is sent, and no code is asked for.
type Gateway struct {
	URL    string `yaml:"url,omitempty" env:"URL"`
	Secret string `yaml:"secret,omitempty" env:"SECRET"`
	// Gather is how long changes to a form are gathered into one message.
	Gather time.Duration `yaml:"gather" env:"GATHER"`
	// Remind is how long before a batch closes those who have not filed are reminded. 0 is never.
	Remind time.Duration `yaml:"remind" env:"REMIND"`
	// CodeToConfirm demands a code from the phone, as well as the password, to confirm a form.
	CodeToConfirm bool `yaml:"code_to_confirm" env:"CODE_TO_CONFIRM"`
}

func (g *Gateway) validate(p *problems) {
	p.require(g.Gather >= 0 && g.Gather <= time.Hour, "gateway.gather must be from 0s to 1h")
	p.require(g.Remind >= 0, "gateway.remind must not be negative; 0s is never")
	if g.URL == "" {
		p.require(!g.CodeToConfirm, "gateway.code_to_confirm needs gateway.url")
		return
	}
	p.require(len(g.Secret) >= 32, "gateway.secret must have at least 32 characters")
	u, err := url.Parse(g.URL)
	if err != nil {
		u = &url.URL{}
	}
	address, _ := netip.ParseAddr(u.Hostname())
	local := address.IsLoopback() || u.Hostname() == "localhost"
	p.require(u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && local,
		"gateway.url must start with https://, or with http:// on loopback: phone numbers and codes go there")
}
