package model

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// URL is a web address.
const URL Type = 10

var _ = declareType(URL, typeRule{parse: inAnyField(parseURL)})

var hostPattern = regexp.MustCompile(`^([a-z0-9-]+(\.[a-z0-9-]+)+|localhost)$`)

func parseURL(value string) (string, Message) {
	refusal := Say("Enter a web address that starts with https://, such as https://example.com/team.")
	if !strings.Contains(value, "://") {
		value = "https://" + value
	}
	u, err := url.Parse(value)
	if err != nil || u.User != nil || strings.ContainsFunc(value, unicode.IsSpace) {
		return "", refusal
	}
	if u.Scheme != "http" && u.Scheme != "https" {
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
	out.Grow(len(address))
	for i := range len(address) {
		c := address[i]
		strayPercent := c == '%' && (!isHex(i+1) || !isHex(i+2))
		if c <= ' ' || c >= 0x7f || strings.IndexByte("\"<>\\^`{|}()[]", c) >= 0 || strayPercent {
			out.Write([]byte{'%', hex[c>>4], hex[c&15]})
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
