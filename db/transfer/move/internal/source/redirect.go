package source

import (
	"net/url"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// RedirectsFile is where Netlify and Cloudflare Pages look for a site's redirects.
const RedirectsFile = "_redirects"

// ReadRedirects takes the plain rules of such a file.
func (s *Site) ReadRedirects(tree *Tree, name string) {
	text, err := tree.Text(name)
	if err != nil {
		s.Note(model.TopicAddress, name, 0, model.MessageOf(err))
	}
	for i, line := range strings.Split(text, "\n") {
		words := strings.Fields(line)
		if len(words) >= 2 && !strings.HasPrefix(words[0], "#") {
			isPlain := len(words) == 2 || len(words) == 3 && strings.HasPrefix(words[2], "30")
			s.AddRedirect(Redirect{From: words[0], To: words[1], File: name, Line: i + 1}, isPlain)
		}
	}
}

// AddRedirect takes a rule of the old host if it leads from one of the site's addresses to another, on no condition.
func (s *Site) AddRedirect(rule Redirect, isPlain bool) {
	from, err := url.Parse(rule.From)
	if err != nil || !isPlain || !s.Owns(from) || from.RawQuery != "" || strings.ContainsAny(from.Path, "*:(") {
		message := model.Say("The rule %s is more than one address leading to another. Set it at your CDN if you still need it.", Excerpt(rule.From+" "+rule.To))
		s.Note(model.TopicAddress, rule.File, rule.Line, message)
		return
	}
	rule.From = from.Path
	s.Redirects = append(s.Redirects, rule)
}
