// Package shelf holds values in memory between two requests, under keys that cannot be guessed.
package shelf

import (
	"crypto/rand"
	"slices"
	"sync"
	"time"
)

// Shelf is bounded: when it is full, the oldest value falls off.
type Shelf[T any] struct {
	capacity int
	lifetime time.Duration
	now      func() time.Time

	mu      sync.Mutex
	entries []entry[T]
}

type entry[T any] struct {
	key, owner string
	value      T
	expires    time.Time
}

// New returns an empty shelf.
func New[T any](capacity int, lifetime time.Duration, now func() time.Time) *Shelf[T] {
	return &Shelf[T]{capacity: capacity, lifetime: lifetime, now: now}
}

// Put stores a value and returns its key.
func (s *Shelf[T]) Put(value T) string { return s.PutFor("", s.capacity, value) }

// PutFor is Put for an owner who may have only so many values, and so pushes out their own first.
func (s *Shelf[T]) PutFor(owner string, most int, value T) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropExpired()
	var own []int
	for i, e := range s.entries {
		if e.owner == owner {
			own = append(own, i)
		}
	}
	if len(own) >= most {
		s.entries = slices.Delete(s.entries, own[0], own[0]+1)
	} else if len(s.entries) == s.capacity {
		s.entries = slices.Delete(s.entries, 0, 1)
	}
	key := rand.Text()
	s.entries = append(s.entries, entry[T]{key, owner, value, s.now().Add(s.lifetime)})
	return key
}

// Get returns a value and leaves it there.
func (s *Shelf[T]) Get(key string) (T, bool) { return s.find(key, false) }

// Take returns a value once.
func (s *Shelf[T]) Take(key string) (T, bool) { return s.find(key, true) }

// Newest returns the last value put that matches, with its key, and leaves it there.
func (s *Shelf[T]) Newest(matches func(T) bool) (key string, value T, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropExpired()
	for _, e := range slices.Backward(s.entries) {
		if matches(e.value) {
			return e.key, e.value, true
		}
	}
	return "", value, false
}

func (s *Shelf[T]) find(key string, remove bool) (value T, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropExpired()
	i := slices.IndexFunc(s.entries, func(e entry[T]) bool { return e.key == key })
	if i < 0 {
		return value, false
	}
	value = s.entries[i].value
	if remove {
		s.entries = slices.Delete(s.entries, i, i+1)
	}
	return value, true
}

func (s *Shelf[T]) dropExpired() {
	now := s.now()
	s.entries = slices.DeleteFunc(s.entries, func(e entry[T]) bool { return !now.Before(e.expires) })
}
