package model

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"sync"
)

// ID is a hash of the message's first wording, and so stays the same when it is reworded.
func (m Message) ID() string { return idOf(m.firstWording()) }

func idOf(wording string) string {
	sum := sha256.Sum256([]byte(wording))
	return hex.EncodeToString(sum[:5])
}

func (m Message) firstWording() string {
	if earlier := formerly[m.Format]; len(earlier) > 0 {
		return earlier[0]
	}
	return m.Format
}

// asFirstWorded is the message, and those among its arguments, before any rewording.
func (m Message) asFirstWorded() Message {
	first := Message{Format: m.firstWording(), Args: slices.Clone(m.Args)}
	for i, arg := range m.Args {
		if nested, isMessage := arg.(Message); isMessage {
			first.Args[i] = nested.asFirstWorded()
		}
	}
	return first
}

// reworded gives a message that is in an earlier wording today's.
func (m Message) reworded() Message {
	m.Format = cmp.Or(wordings()[idOf(m.Format)], m.Format)
	return m
}

// wordings leads from the id of any earlier wording to today's.
var wordings = sync.OnceValue(func() map[string]string {
	byID := map[string]string{}
	for today, earlier := range formerly {
		for _, wording := range earlier {
			byID[idOf(wording)] = today
		}
	}
	return byID
})

// storedMessage keeps its wording beside its id, so that it can still be read once nothing says it any more.
type storedMessage[Arg any] struct {
	ID     string `json:",omitempty"`
	Format string
	Args   []Arg
}

// MarshalJSON stores a message under its id.
func (m Message) MarshalJSON() ([]byte, error) {
	stored := storedMessage[any]{Format: m.Format, Args: m.Args}
	if !m.IsZero() {
		stored.ID = m.ID()
	}
	return json.Marshal(stored)
}

// UnmarshalJSON gives a stored message today's wording, and its arguments their types.
func (m *Message) UnmarshalJSON(data []byte) error {
	var stored storedMessage[json.RawMessage]
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	// Schemas up to 17 stored no id, and only the wording.
	*m = Message{Format: cmp.Or(wordings()[stored.ID], stored.Format)}.reworded()
	for _, raw := range stored.Args {
		arg, err := readArgument(raw)
		if err != nil {
			return err
		}
		m.Args = append(m.Args, arg)
	}
	return nil
}

func readArgument(raw json.RawMessage) (any, error) {
	var (
		whole  int
		titles Titles
		nested Message
		other  any
	)
	switch {
	case json.Unmarshal(raw, &whole) == nil:
		return whole, nil
	case json.Unmarshal(raw, &titles) == nil && titles[English] != "":
		return titles, nil
	case json.Unmarshal(raw, &nested) == nil:
		return nested, nil
	}
	err := json.Unmarshal(raw, &other)
	return other, err
}
