package model

import (
	"net/mail"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
)

// Email is an e-mail address.
const Email Type = 9

var _ = declareType(Email, typeRule{parse: inAnyField(ParseEmail)})

var mailboxPattern = regexp.MustCompile("^[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+@[a-z0-9-]+(\\.[a-z0-9-]+)+$")

// ParseEmail reads an address, also one pasted with "mailto:" or a name.
func ParseEmail(value string) (string, Message) {
	if address, err := mail.ParseAddress(strings.TrimPrefix(value, "mailto:")); err == nil {
		local, domain, _ := strings.Cut(address.Address, "@")
		domain, err = idna.Lookup.ToASCII(domain)
		if err == nil && mailboxPattern.MatchString(local+"@"+domain) {
			return local + "@" + domain, Message{}
		}
	}
	return "", Say("Enter an e-mail address such as hello@example.com.")
}
