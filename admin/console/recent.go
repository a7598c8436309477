package console

import (
	"context"
	"sync"
	"time"
)

const (
	// memorySpan bounds how long a node goes on with a session or a class that has changed on another.
	memorySpan = 2 * time.Second
	memorySize = 4096
	// loadPatience bounds a load, which serves all who wait for it and so outlives whoever began it.
	loadPatience = 10 * time.Second
)

// recent remembers answers, and forgets them all every memorySpan.
type recent[K comparable, V any] struct {
	mu      sync.Mutex
	since   time.Time
	answers map[K]func() (V, error)
}

// get loads an answer once for all who ask at the same time. A failure is not remembered.
func (r *recent[K, V]) get(ctx context.Context, key K, load func(context.Context) (V, error)) (V, error) {
	r.mu.Lock()
	if r.answers == nil || time.Since(r.since) > memorySpan || len(r.answers) >= memorySize {
		r.since, r.answers = time.Now(), map[K]func() (V, error){}
	}
	answer, known := r.answers[key]
	if !known {
		answer = sync.OnceValues(func() (V, error) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadPatience)
			defer cancel()
			return load(ctx)
		})
		r.answers[key] = answer
	}
	r.mu.Unlock()
	v, err := answer()
	if err != nil && !known {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.answers, key)
	}
	return v, err
}

func (r *recent[K, V]) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answers = nil
}
