package model

import "strings"

// Address is a path on this site, or a URL.
const Address Type = 22

var _ = declareType(Address, typeRule{parse: inAnyField(parseAddress)})

func parseAddress(value string) (string, Message) {
	if strings.HasPrefix(value, "//") {
		value = "https:" + value
	} else if strings.HasPrefix(value, "/") {
		return EscapeURL(value), Message{}
	}
	bare := strings.TrimPrefix(value, "https://")
	if end := strings.IndexAny(bare+"/", "/?#"); fileName.MatchString(bare[:end]) || fileOrHost.MatchString(value) {
		return "", Say("%s looks like a file, not a site. For a path on this site, enter /%s.", bare[:end], bare)
	}
	address, fix := parseURL(value)
	if !fix.IsZero() {
		fix = Say("Enter a path on this site, such as /en/contact/, or a web address that starts with https://.")
	}
	return address, fix
}
