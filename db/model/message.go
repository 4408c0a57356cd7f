package model

import "fmt"

// Message is a sentence for staff, kept apart from its arguments so that the back-office can
// show it in the reader's language. The English format is its key in the catalogue.
type Message struct {
	Format string
	// Args that are Messages are translated too.
	Args []any
}

// Say makes a Message. Pass a literal format: a test collects them to find untranslated ones.
func Say(format string, args ...any) Message { return Message{Format: format, Args: args} }

// Error gives the sentence in English, so a Message can be returned as a refusal.
func (m Message) Error() string { return fmt.Sprintf(m.Format, m.Args...) }

// IsZero reports whether there is nothing to say.
func (m Message) IsZero() bool { return m.Format == "" }

// Verbatim wraps text that must not be translated, such as a name that staff typed.
func Verbatim(text string) Message { return Message{Format: "%s", Args: []any{text}} }
