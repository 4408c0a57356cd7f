package model

import (
	"errors"
	"fmt"
	"strings"
)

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

const verbatim = "%s"

// Verbatim wraps text that must not be translated, such as a name that staff typed.
func Verbatim(text string) Message { return Message{Format: verbatim, Args: []any{text}} }

// Typed returns the text of a Verbatim message.
func (m Message) Typed() (text string, verbatimText bool) {
	if m.Format != verbatim || len(m.Args) != 1 {
		return "", false
	}
	text, verbatimText = m.Args[0].(string)
	return text, verbatimText
}

// Sentences says several things in a row.
func Sentences(messages ...Message) Message { return Joined(" ", messages...) }

// Joined puts a separator, which has no words, between messages.
func Joined(separator string, messages ...Message) Message {
	joined := Message{Format: strings.TrimSuffix(strings.Repeat("%v"+separator, len(messages)), separator)}
	for _, message := range messages {
		joined.Args = append(joined.Args, message)
	}
	return joined
}

// Caused gives an error words for staff, and keeps its own as a detail. It is nil if the error is.
func Caused(cause error, words Message) error {
	if cause == nil {
		return nil
	}
	return caused{Say("%v The details: %s", words, cause.Error()), cause}
}

type caused struct {
	Message
	cause error
}

func (c caused) Unwrap() []error { return []error{c.Message, c.cause} }

// MessageOf returns what to tell staff about an error: the Message in it, or else its own text.
func MessageOf(err error) Message {
	if problem, ok := errors.AsType[Problem](err); ok {
		return Say("%v, %v: %v", problem.Item.Called(), problem.Field(), problem.Fix)
	}
	if message, ok := errors.AsType[Message](err); ok {
		return message
	}
	return Verbatim(err.Error())
}
