package model

import "slices"

// MailTopic is something that Imprint mails staff about.
type MailTopic string

// The topics.
const (
	MailEnquiry  MailTopic = "enquiry"
	MailHandOver MailTopic = "hand-over"
	MailSchedule MailTopic = "schedule"
	MailBackup   MailTopic = "backup"
	MailInbox    MailTopic = "inbox"
	// MailLink is an invitation or a reset link, which nobody can choose to go without.
	MailLink MailTopic = "link"
)

// MailTopics lists those that a role can do something about.
func (r Role) MailTopics() []MailTopic {
	switch r {
	case Admin:
		return []MailTopic{MailEnquiry, MailHandOver, MailSchedule, MailBackup, MailInbox}
	case Publisher:
		return []MailTopic{MailEnquiry, MailHandOver, MailSchedule}
	}
	return nil
}

// Label says when a letter on the topic is sent.
func (t MailTopic) Label() Message {
	return map[MailTopic]Message{
		MailEnquiry:  Say("An enquiry arrives"),
		MailHandOver: Say("A colleague hands me an enquiry"),
		MailSchedule: Say("A scheduled publish fails or is late"),
		MailBackup:   Say("A backup fails"),
		MailInbox:    Say("Enquiries cannot get through"),
	}[t]
}

// Wants reports whether the user is to get mail on a topic. An address that nobody has signed in with gets none.
func (u User) Wants(topic MailTopic) bool {
	return u.Joined && !u.Disabled && slices.Contains(u.Role.MailTopics(), topic) && !slices.Contains(u.Muted, topic)
}
