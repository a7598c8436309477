package api

import (
	"hash/maphash"
	"sync"
	"time"
)

const (
	// With seven buckets, a set and its lock fill two cache lines.
	bucketsPerSet = 7
	bucketSets    = 1 << 14
)

// buckets is a token bucket for every key, in 2 MiB whatever the number of
// keys. A full bucket is the same as none, so only recent keys need room.
// A nil *buckets refuses nothing.
type buckets[K comparable] struct {
	// interval is the time in which one token comes back, and depth that in which all do.
	interval, depth time.Duration
	// The seed is secret, so that nobody can aim at another's set.
	seed  maphash.Seed
	start time.Time
	sets  []bucketSet
}

type bucketSet struct {
	sync.Mutex
	buckets [bucketsPerSet]bucket
	_       [8]byte
}

type bucket struct {
	hash uint64
	// fullAt counts from the start.
	fullAt time.Duration
}

func newBuckets[K comparable](interval, depth time.Duration) *buckets[K] {
	return &buckets[K]{interval, depth, maphash.MakeSeed(), time.Now(), make([]bucketSet, bucketSets)}
}

// take spends one of the key's tokens and returns 0, or else how long until there is one.
func (bs *buckets[K]) take(key K) (wait time.Duration) {
	if bs == nil {
		return 0
	}
	set, hash := bs.lock(key)
	defer set.Unlock()
	b := set.find(hash)
	if b.hash != hash {
		*b = bucket{hash: hash}
	}
	now := time.Since(bs.start)
	fullAt := max(b.fullAt, now) + bs.interval
	if wait = fullAt - now - bs.depth; wait > 0 {
		return wait
	}
	b.fullAt = fullAt
	return 0
}

// giveBack undoes a take.
func (bs *buckets[K]) giveBack(key K) {
	set, hash := bs.lock(key)
	defer set.Unlock()
	if b := set.find(hash); b.hash == hash {
		b.fullAt -= bs.interval
	}
}

func (bs *buckets[K]) lock(key K) (*bucketSet, uint64) {
	hash := maphash.Comparable(bs.seed, key)
	set := &bs.sets[hash%bucketSets]
	set.Lock()
	return set, hash
}

// find returns the hash's bucket or else the fullest, which has least to forget:
// a flood of new keys does not refill an empty bucket.
func (s *bucketSet) find(hash uint64) *bucket {
	fullest := &s.buckets[0]
	for i := range s.buckets {
		switch b := &s.buckets[i]; {
		case b.hash == hash:
			return b
		case b.fullAt < fullest.fullAt:
			fullest = b
		}
	}
	return fullest
}
