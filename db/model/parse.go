package model

import (
	"net/mail"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/idna"
)

// parse reads a value that is not empty. It returns its published form, or how to fix it.
func (f *Field) parse(value string) (string, Message) {
	switch f.Type {
	case Choice:
		return parseChoice(value, f.Options)
	case Bool:
		return parseChoice(value, []Option{{Value: "true"}, {Value: "false"}})
	case Number:
		return parseNumber(value, f.Min, f.Max)
	case Date:
		return parseDate(value)
	case Slug:
		return parseSlug(value)
	case Email:
		return ParseEmail(value)
	case URL:
		return parseURL(value)
	case NIP:
		return parseNIP(value)
	case VAT:
		return parseVAT(value)
	case REGON:
		return parseREGON(value)
	case KRS:
		return parseKRS(value)
	case Country:
		return parseCountry(value)
	case Region:
		return parseRegion(value)
	case LanguageCode:
		return parseLanguage(value)
	case Colour:
		return parseColour(value)
	case TimeZone:
		return parseTimeZone(value)
	case CrawlerToken:
		return parseCrawler(value)
	case SitePath:
		return parseSitePath(value)
	case Address:
		return parseAddress(value)
	case Moment:
		return parseMoment(value)
	case Tag:
		return parseTag(value)
	case Currency:
		return parseCurrency(value)
	case FileName:
		return parseFileName(value)
	case CVE:
		return parseCVE(value)
	case CWE:
		return parseCWE(value)
	case Phone:
		return ParsePhone(value)
	case CVSS:
		return parseCVSS(value)
	default:
		return value, Message{}
	}
}

func parseChoice(value string, options []Option) (string, Message) {
	var allowed []string
	for _, option := range options {
		if strings.EqualFold(value, option.Value) {
			return option.Value, Message{}
		}
		allowed = append(allowed, option.Value)
	}
	return "", Say("Choose one of: %s.", strings.Join(allowed, ", "))
}

func parseNumber(value string, lowest, highest int) (string, Message) {
	n, err := strconv.Atoi(strings.Join(strings.Fields(value), ""))
	if err != nil || n < lowest || n > highest {
		return "", Say("Enter a whole number from %d to %d.", lowest, highest)
	}
	return strconv.Itoa(n), Message{}
}

func parseDate(value string) (string, Message) {
	// The zero time stands for no date.
	if date, err := time.Parse(time.DateOnly, value); err != nil || !date.After(time.Time{}) {
		return "", Say("Enter the date as YYYY-MM-DD, such as 2030-06-30.")
	}
	return value, Message{}
}

var mailboxPattern = regexp.MustCompile("^[A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+@[a-z0-9-]+(\\.[a-z0-9-]+)+$")

// ParseEmail reads an address, also one pasted with "mailto:" or a name.
func ParseEmail(value string) (string, Message) {
	if address, err := mail.ParseAddress(strings.TrimPrefix(value, "mailto:")); err == nil {
		local, domain, _ := strings.Cut(address.Address, "@")
		if domain, err = idna.Lookup.ToASCII(domain); err == nil && mailboxPattern.MatchString(local+"@"+domain) {
			return local + "@" + domain, Message{}
		}
	}
	return "", Say("Enter an e-mail address such as hello@example.com.")
}

var hostPattern = regexp.MustCompile(`^([a-z0-9-]+(\.[a-z0-9-]+)+|localhost)$`)

func parseURL(value string) (string, Message) {
	refusal := Say("Enter a web address that starts with https://, such as https://example.com/team.")
	if !strings.Contains(value, "://") {
		value = "https://" + value
	}
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || strings.ContainsFunc(value, unicode.IsSpace) {
		return "", refusal
	}
	host, err := idna.Lookup.ToASCII(u.Hostname())
	if err != nil || !hostPattern.MatchString(host) {
		return "", refusal
	}
	if port := u.Port(); port != "" {
		host += ":" + port
	}
	u.Host = host
	return EscapeURL(u.String()), Message{}
}

// EscapeURL percent-encodes what a URI may not hold, and the brackets that would end a Markdown link.
func EscapeURL(address string) string {
	const hex = "0123456789ABCDEF"
	isHex := func(i int) bool { return i < len(address) && strings.IndexByte(hex+"abcdef", address[i]) >= 0 }
	var out strings.Builder
	for i := range len(address) {
		c := address[i]
		if c <= ' ' || c >= 0x7f || strings.IndexByte("\"<>\\^`{|}()[]", c) >= 0 || c == '%' && (!isHex(i+1) || !isHex(i+2)) {
			out.Write([]byte{'%', hex[c>>4], hex[c&15]})
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

func parseTimeZone(value string) (string, Message) {
	if _, err := time.LoadLocation(value); err != nil || value == "Local" {
		return "", Say("Enter a time zone such as Europe/Warsaw.")
	}
	return value, Message{}
}
