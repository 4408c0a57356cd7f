package mail

import (
	"math"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin/locale"
)

func compose(to model.User, subject model.Message, paragraphs ...model.Message) message {
	reader := locale.Locale{Lang: to.Language, Zone: time.UTC}
	var body []string
	for _, paragraph := range paragraphs {
		body = append(body, reader.Say(paragraph))
	}
	return message{to: to.Email, subject: reader.Say(subject), body: strings.Join(body, "\n\n") + "\n"}
}

// topicLetter names no item and gives no cause: either could tell of an embargoed advisory.
func (m *Mailer) topicLetter(to model.User, topic model.MailTopic, count int) message {
	var subject, text model.Message
	path := "/"
	switch topic {
	case model.MailReview:
		subject = model.Say("%d changes wait for your review", count)
		text = model.Say("Overview lists what you are asked to look at:")
	case model.MailVerdict:
		subject = model.Say("Your request for a review has been answered")
		text = model.Say("Overview says whether your colleague approves, or asks for changes:")
	case model.MailComment:
		subject = model.Say("%d new comments on a draft that you shared", count)
		text = model.Say("The text is only in the back-office, where Overview leads to it:")
	case model.MailEnquiry:
		subject, path = model.Say("%d new enquiries", count), "/enquiries"
		text = model.Say("This came through the contact form. The text is only in the back-office:")
	case model.MailHandOver:
		subject, path = model.Say("%d enquiries have been handed to you", count), "/enquiries?state=in-hand"
		text = model.Say("A colleague asks you to answer. The text is only in the back-office:")
	case model.MailSchedule:
		subject = model.Say("A scheduled publish has not gone out")
		text = model.Say("Its time has passed, and its changes are not on the site. Overview says why:")
	case model.MailBackup:
		subject, path = model.Say("A backup has failed"), "/backups"
		text = model.Say("The last backup, or its off-site copy, failed. Imprint keeps trying, and this screen says why:")
	case model.MailInbox:
		subject, path = model.Say("Enquiries cannot get through"), "/hosting"
		text = model.Say("The site cannot take enquiries and counts of readers, or Imprint cannot collect them. This screen says why:")
	}
	choice := model.Say("Choose which mail you get at %s", m.AdminURL+"/account")
	return compose(to, subject, text, model.Verbatim(m.AdminURL+path), choice)
}

// linkLetter is in both languages for someone who has not chosen one yet.
func linkLetter(to, from model.User, address string, lifetime time.Duration) message {
	once := model.Say("It works once, within %d hours.", int(math.Ceil(lifetime.Hours())))
	if to.Joined {
		reset := model.Say("%s has reset your account. Choose a new password with this link:", from.Email)
		return compose(to, model.Say("Your Imprint account has been reset"), reset, model.Verbatim(address), once)
	}
	invitation := func(lang model.Lang) message {
		to.Language = lang
		return compose(to, model.Say("An invitation to Imprint"),
			model.Say("%s invites you to work on the company's site. Choose your password with this link:", from.Email), model.Verbatim(address), once)
	}
	letter := invitation(from.Language)
	letter.body += "\n\n" + invitation(from.Language.Other()).body
	return letter
}
