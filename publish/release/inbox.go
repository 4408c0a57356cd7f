package release

// EnquiryPath is where the contact form posts. It is the one write that an edge takes.
const EnquiryPath = "/enquiry"

// InboxHeader is on every answer to a POST at EnquiryPath, and says whether the edge has an inbox.
// An edge from before there were any leaves it out.
const InboxHeader = "Imprint-Inbox"

// The values of InboxHeader.
const (
	HasInbox = "yes"
	NoInbox  = "no"
)

// Enquiries is all that an edge needs to take the contact form.
type Enquiries struct {
	// Key is the X25519 public key that enquiries are sealed to.
	Key []byte `json:"key"`
	// MaxBodyBytes is as much as is read of a form, and MaxTextBytes what its fields may hold together.
	MaxBodyBytes int `json:"maxBodyBytes"`
	MaxTextBytes int `json:"maxTextBytes"`
	// PerClient and each of Overall count the enquiries that are stored.
	PerClient Metering   `json:"perClient"`
	Overall   []Metering `json:"overall"`
	// HeaderSet is for a refusal, and ThanksSet for the redirect.
	HeaderSet string `json:"headers"`
	ThanksSet string `json:"thanksHeaders"`
	// Forms are by language. The one for DefaultLanguage answers any other.
	Forms           map[string]Form `json:"forms"`
	DefaultLanguage string          `json:"defaultLanguage"`
}

// Form is the answers in one language. They are in the manifest itself, because a store that
// refuses an enquiry may refuse to give a blob too.
type Form struct {
	// Thanks is where a visitor goes once the enquiry is stored.
	Thanks string `json:"thanks"`
	// Refusal is the form again. Its blanks are "reason", "answers" and the form's single fields.
	Refusal Blanks `json:"refusal"`
	// Answer is one of its answers, with the blanks "number", "question" and "answer".
	Answer Blanks `json:"answer"`
	// Reasons are plain text, by the refusal's status.
	Reasons map[int]string `json:"reasons"`
}

// Blanks is HTML in pieces: every second one is the name of a blank, to be filled with escaped text.
type Blanks []string

// Readers says how an edge tells readers apart.
type Readers struct {
	// Agents are looked for in the User-Agent, in this order and in any letter case.
	Agents []string `json:"agents"`
	// Machines are words, in lower case, that no browser has in its User-Agent.
	Machines []string `json:"machines"`
	// Assistants are named by the host that a visit comes from, in Referer or utm_source.
	Assistants map[string]string `json:"assistants"`
}
