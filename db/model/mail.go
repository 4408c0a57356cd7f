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
	MailReview   MailTopic = "review"
	MailVerdict  MailTopic = "verdict"
	MailComment  MailTopic = "comment"
	// MailLink is an invitation or a reset link, which nobody can choose to go without.
	MailLink MailTopic = "link"
)

// MailTopics lists those that a role can do something about.
func (r Role) MailTopics() []MailTopic {
	topics := []MailTopic{MailReview, MailVerdict, MailComment}
	if r.Includes(Publisher) {
		topics = append(topics, MailEnquiry, MailHandOver, MailSchedule)
	}
	if r.Includes(Admin) {
		topics = append(topics, MailBackup, MailInbox)
	}
	return topics
}

// Label says when a letter on the topic is sent.
func (t MailTopic) Label() Message {
	return map[MailTopic]Message{
		MailReview:   Say("Someone asks me for a review"),
		MailVerdict:  Say("A colleague answers my request for a review"),
		MailComment:  Say("The reader of a draft that I shared leaves a comment"),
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
