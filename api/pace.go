package api

import (
	"net/http"
	"time"
)

// Pace limits how often each of many named callers may do something, on this node.
type Pace struct{ buckets *buckets[string] }

// NewPace allows so many at once, and then one in each interval.
func NewPace(atOnce int, interval time.Duration) Pace {
	return Pace{newBuckets[string](interval, time.Duration(atOnce)*interval)}
}

// PerSecond is the Pace of a rate as the settings give it, where 0 is no limit.
func PerSecond(rate int) Pace { return Pace{perSecond[string](rate)} }

// Admit counts a request, or returns the problem of one too many.
func (p Pace) Admit(caller string) error {
	if wait := p.buckets.take(caller); wait > 0 {
		return &Problem{Status: http.StatusTooManyRequests, Code: "busy", Detail: "too many requests; try again shortly", RetryAfter: seconds(wait)}
	}
	return nil
}
