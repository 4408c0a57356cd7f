package model

import (
	"net/url"
	"path"
	"regexp"
	"strings"
)

// SitePath is a path on this site.
const SitePath Type = 21

var _ = declareType(SitePath, typeRule{parse: inAnyField(parseSitePath)})

var (
	// fileName matches the name of a file on a site. None of these endings is a top-level domain.
	fileName = regexp.MustCompile(`(?i)\.([sx]?html?|php\d?|aspx?|jsp|cgi|pdf|txt|xml|json|rss|docx?|xlsx?|pptx?|jpe?g|png|gif|svg|webp|css|js|asc)$`)
	// fileOrHost matches the endings that are both.
	fileOrHost = regexp.MustCompile(`(?i)^[^/]*\.(md|zip)$`)
	hostName   = regexp.MustCompile(`^([\pL\d-]+\.)+\pL{2,}(:\d+)?$`)
)

// parseSitePath also takes a whole URL, as copied from an old site, and keeps its path.
func parseSitePath(value string) (string, Message) {
	if !strings.Contains(value, "://") && !strings.HasPrefix(value, "/") {
		first, rest, _ := strings.Cut(value, "/")
		if hostName.MatchString(first) && !fileName.MatchString(first) && !fileOrHost.MatchString(value) {
			return "", Say("%s looks like the name of a site. Enter only the path, as in /%s, or put / in front if it is part of the path.", first, rest)
		}
		value = "/" + value
	}
	u, err := url.Parse(value)
	if err != nil || u.RawQuery != "" || u.Fragment != "" || u.Host != "" && u.Scheme == "" ||
		u.Path != path.Clean(u.Path) && u.Path != path.Clean(u.Path)+"/" || !strings.HasPrefix(u.Path, "/") ||
		u.Path == "//" || strings.TrimSpace(clean(u.Path)) != u.Path || strings.ContainsAny(u.Path, "\"\\%?#*\n\t") {
		return "", Say("Enter a plain path such as /old/offer.html, with no ? or # part.")
	}
	return u.Path, Message{}
}
