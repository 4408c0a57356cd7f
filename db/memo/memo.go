// Package memo keeps results in memory, each under a key that names everything that it was made from.
// So nothing is ever stale: a changed input is another key, and its result takes the old one's place.
package memo

import (
	"maps"
	"sync"
)

type result[K comparable, V any] struct {
	key   K
	value V
}

// Last keeps the result for the most recent key. The zero value is ready, and safe for concurrent use.
type Last[K comparable, V any] struct {
	mu     sync.Mutex
	latest *result[K, V]
}

// Get returns compute's result for a key. Callers wait for one another, and a failure is not kept.
func (l *Last[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.latest != nil && l.latest.key == key {
		return l.latest.value, nil
	}
	value, err := compute()
	if err == nil {
		l.latest = &result[K, V]{key, value}
	}
	return value, err
}

// Put keeps a result that was made elsewhere.
func (l *Last[K, V]) Put(key K, value V) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latest = &result[K, V]{key, value}
}

// Latest returns the result that is kept, whatever its key, or the zero value.
func (l *Last[K, V]) Latest() (value V) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.latest != nil {
		value = l.latest.value
	}
	return value
}

// Each is a Last for each of many things, such as a site's pages, so it holds one site's worth.
// The zero value is ready, and safe for concurrent use.
type Each[N, K comparable, V any] struct {
	mu      sync.RWMutex
	results map[N]result[K, V]
}

// Get returns compute's result for a thing's key. Callers do not wait, so two may compute the same.
func (e *Each[N, K, V]) Get(name N, key K, compute func() V) V {
	if kept, value, found := e.Latest(name); found && kept == key {
		return value
	}
	value := compute()
	e.Put(name, key, value)
	return value
}

// Put keeps a result that was made elsewhere.
func (e *Each[N, K, V]) Put(name N, key K, value V) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.results == nil {
		e.results = map[N]result[K, V]{}
	}
	e.results[name] = result[K, V]{key, value}
}

// Latest returns what is kept for a thing, whatever its key.
func (e *Each[N, K, V]) Latest(name N) (key K, value V, found bool) {
	e.mu.RLock()
	defer e.mu.RUnlock()
	kept, found := e.results[name]
	return kept.key, kept.value, found
}

// Forget drops one thing's result.
func (e *Each[N, K, V]) Forget(name N) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.results, name)
}

// Keep drops the results of all the things that wanted refuses.
func (e *Each[N, K, V]) Keep(wanted func(N) bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	maps.DeleteFunc(e.results, func(name N, _ result[K, V]) bool { return !wanted(name) })
}
