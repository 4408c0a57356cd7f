package render

import (
	"iter"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/memo"
)

// Memory holds what rendering each page last gave, under a hash of all that the page depends on.
// It saves time, changes no byte, and may be thrown away. It is safe for concurrent use.
type Memory struct {
	build      string
	renderings memo.Each[string, digest, *rendering]
}

// NewMemory starts an empty one. build names the program, on which every page depends.
func NewMemory(build string) *Memory { return &Memory{build: build} }

// recall returns the last rendering under a name, for the caller to compare its key, or nil.
func (m *Memory) recall(name string) *rendering {
	if m == nil {
		return nil
	}
	_, kept, _ := m.renderings.Latest(name)
	return kept
}

// Restore takes back what Unstored gave. Of what is damaged, or is another program's, it keeps only the name.
func (m *Memory) Restore(name string, data []byte) {
	kept, ok := decodeRendering(data, m.build)
	if !ok {
		m.renderings.Put(name, digest{}, nil)
		return
	}
	kept.stored.Store(true)
	m.renderings.Put(name, kept.Key, kept)
}

// Keep drops all but some names, such as those that Output.Remembered gives, and reports whether it had others.
func (m *Memory) Keep(names []string) (dropped bool) {
	wanted := make(map[string]bool, len(names))
	for _, name := range names {
		wanted[name] = true
	}
	m.renderings.Keep(func(name string) bool {
		dropped = dropped || !wanted[name]
		return wanted[name]
	})
	return dropped
}

// remember notes that the release has a rendering, be it new or recalled.
func (o *Output) remember(name string, made *rendering) {
	memory := o.renderer.input.Memory
	if memory == nil {
		return
	}
	memory.renderings.Put(name, made.Key, made)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.remembered[name] = made
}

// part takes bytes that are dear to make from the memory, or else makes them. key covers all that they depend on.
func (o *Output) part(name string, key digest, write func() []byte) []byte {
	made := o.renderer.input.Memory.recall(name)
	if made == nil || made.Key != key {
		made = &rendering{Key: key, Forms: []form{{content: write()}}}
	}
	o.remember(name, made)
	return made.Forms[0].content
}

// Remembered names the release's part of the memory.
func (o *Output) Remembered() []string { return slices.Collect(maps.Keys(o.remembered)) }

// Unstored yields, once, each part of that which was neither restored nor yielded before.
func (o *Output) Unstored() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for name, made := range o.remembered {
			if !made.stored.Swap(true) && !yield(name, made.encode(o.renderer.input.Memory.build)) {
				return
			}
		}
	}
}
