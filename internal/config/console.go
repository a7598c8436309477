package config

import (
	"net/netip"
	"time"
)

// Console is the staff's side of a site.
type Console struct {
	// Listen, if set, is the only address at which the console answers.
	Listen string `yaml:"listen,omitempty" env:"LISTEN"`
	// Allow, unless empty, lists the only networks that it answers.
	Allow []netip.Prefix `yaml:"allow,omitempty" env:"ALLOW"`
	// Idle is how long a session lasts unused.
	Idle time.Duration `yaml:"idle" env:"IDLE"`
}

func (c *Console) validate(p *problems) {
	if c.Listen != "" {
		p.address("console.listen", c.Listen)
	}
	p.require(c.Idle >= 2*time.Minute, "console.idle must be at least 2m")
}
