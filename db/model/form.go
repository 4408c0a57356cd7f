package model

import (
	"regexp"
	"strings"
)

const defaultKeepDays = 365

// SpamKeepDays is the most that an enquiry is kept which was taken for spam, and which nobody has moved.
const SpamKeepDays = 30

var formFields = []Field{
	{
		Key: "enquiries.enabled", Label: "Receive enquiries in Imprint", Type: Bool,
		Default: byDefault("false"), Section: "Contact form",
		Help: "They are sealed as they arrive, and only publishers and admins can read them. Write the form's privacy notice under Contact details. Without this or a handler, the form opens the visitor's mail program.",
	},
	{
		Key: "enquiries.keepDays", Label: "Days to keep an enquiry", Type: Number, Min: 1, Max: 3650,
		Default: byDefault("365"),
		Help:    "Then it is erased for good, answered or not. A lower number also erases older ones, once it is published.",
	},
	{
		Key: "contactFormUrl", Label: "Contact form handler", Type: URL,
		Help: "Only for an outside form service: the web address that the form posts to instead.",
	},
	{
		Key: "contactFormFields", Label: "Hidden fields for the handler", Type: List, AddLabel: "Add a hidden field",
		Help:  "Such as the service's access key. Anyone can read them in the page. {thanks} stands for the address of your thank-you page.",
		Entry: []Field{{Key: "name", Label: "Name", Required: true}, {Key: "value", Label: "Value"}},
	},
}

// Form says where the contact form goes, besides Settings.ContactFormURL.
type Form struct {
	// Inbox is set if edges take enquiries.
	Inbox    bool
	KeepDays int
	Hidden   []HiddenField
}

// HiddenField is sent to an outside handler with each enquiry.
type HiddenField struct{ Name, Value string }

// ValueWith is the value on a page whose thank-you page has this address.
func (h HiddenField) ValueWith(thanksURL string) string {
	return strings.ReplaceAll(h.Value, "{thanks}", thanksURL)
}

// ReadForm reads the settings item. A number of days with a problem never makes anything go sooner.
func ReadForm(settings Item) Form {
	form := Form{
		Inbox: settings.flag("enquiries.enabled"), KeepDays: settings.number("enquiries.keepDays"),
		Hidden: readList(settings, "contactFormFields", func(path string) HiddenField {
			return HiddenField{Name: settings.Get(path + ".name"), Value: settings.Get(path + ".value")}
		}),
	}
	if form.KeepDays < 1 {
		form.KeepDays = defaultKeepDays
	}
	return form
}

// KeepDays is how long an enquiry is kept: the live settings' number, or the draft's if that is higher.
// So a rollback to older settings, whose undone changes stay in the draft, erases nothing.
func (s *State) KeepDays() int {
	id := KindSettings.ID()
	return max(ReadForm(s.Live.Item(id)).KeepDays, ReadForm(s.Drafts.Item(id)).KeepDays)
}

// FormPosts reports whether the contact form goes to the inbox or a handler, and not to a mail program.
func (s Settings) FormPosts() bool { return s.Form.Inbox || s.ContactFormURL != "" }

var ownFormField = regexp.MustCompile(`^(language|name|email|service|message|(question|answer)\d+)$`)

func checkForm(it Item) Problems {
	var problems Problems
	hasHandler := it.Get("contactFormUrl") != ""
	if hasHandler && it.flag("enquiries.enabled") {
		fix := Say("The form posts to this handler, so no enquiry reaches Imprint. Empty it to receive them here.")
		problems = append(problems, it.Warning("contactFormUrl", fix))
	}
	for _, path := range readList(it, "contactFormFields", func(path string) string { return path + ".name" }) {
		if name := it.Get(path); ownFormField.MatchString(name) {
			fix := Say("The form already has a field called %s. Choose another name.", name)
			problems = append(problems, it.Problem(path, fix))
		} else if !hasHandler {
			fix := Say("This field is sent only to a handler, and there is none.")
			problems = append(problems, it.Warning(path, fix))
		}
	}
	return problems
}
