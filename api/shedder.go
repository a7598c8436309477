package api

import (
	"sync/atomic"
	"time"
)

const (
	reviewInterval = 100 * time.Millisecond
	// A pause or a burst is not overload: the delay must last for this many reviews.
	lateReviews = 5
	// calmReviews without a refusal end the shedding.
	calmReviews = 20
	// leastRoom keeps enough requests running for saves to travel together.
	leastRoom = 256
)

// shedder decides whom to turn away. It lets a queue grow to maxDelay, as a long queue that
// moves is better than a refusal. Past that it holds the queue at a sixth of it, until the rush is over.
type shedder struct {
	maxDelay time.Duration

	// wary is all that a request reads in ordinary times.
	wary, overloaded, crowded atomic.Bool
	// room is how many requests may run at once in overload.
	room atomic.Int64
	// wait is how long a request lies unread, and delay that and the time to answer it.
	wait, delay atomic.Int64
	// refused and proxyFull are cleared by each review.
	refused, proxyFull atomic.Bool

	// Only review uses these.
	late, calm, sinceProxyFull int
	answersPerSecond           float64

	// running has a cache line of its own, as every request writes it.
	_       [64]byte
	running atomic.Int64
	_       [56]byte
}

func (s *shedder) target() time.Duration { return s.maxDelay / 6 }

// refuses gives each priority half the queue of the one above it.
func (s *shedder) refuses(p priority) bool {
	switch {
	case p == exempt:
		return false
	case p < essential && s.crowded.Load():
		return true
	case !s.overloaded.Load():
		return false
	}
	halvings := essential - p
	if s.running.Load() < s.room.Load()>>halvings && time.Duration(s.wait.Load()) < s.target()/2>>halvings {
		return false
	}
	s.refused.Store(true)
	return true
}

// review takes the rate of answers since the last review, and the mean time of the slowest busy route.
func (s *shedder) review(answersPerSecond float64, slowest time.Duration) {
	delay := time.Duration(s.wait.Load()) + slowest
	s.delay.Store(int64(delay))
	if s.maxDelay == 0 {
		return
	}
	// By Little's law, so many requests at this rate take the target time.
	s.answersPerSecond += (answersPerSecond - s.answersPerSecond) / 8
	s.room.Store(max(leastRoom, int64(s.answersPerSecond*s.target().Seconds())))

	// Slow answers come in clumps, so a review that saw none does not clear the count.
	if delay > s.maxDelay {
		s.late++
	} else if slowest > 0 || s.running.Load() < leastRoom {
		s.late = 0
	}
	s.calm++
	if s.refused.Swap(false) {
		s.calm = 0
	}
	if s.late >= lateReviews {
		s.overloaded.Store(true)
		s.late, s.calm = 0, 0
	} else if s.calm >= calmReviews {
		s.overloaded.Store(false)
	}

	// While nginx turns saves away, lesser requests must not take their places. Its word counts only if there is a queue here.
	s.sinceProxyFull++
	if s.proxyFull.Swap(false) && delay > s.target()/25 {
		s.crowded.Store(true)
		s.sinceProxyFull = 0
	} else if s.sinceProxyFull >= calmReviews {
		s.crowded.Store(false)
	}
	s.wary.Store(s.overloaded.Load() || s.crowded.Load())
}
