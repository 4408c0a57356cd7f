package source

import (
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
		switch {
		case len(words) < 2 || strings.HasPrefix(words[0], "#"):
		case strings.ContainsAny(words[0], "*:") || len(words) > 3 || len(words) == 3 && !strings.HasPrefix(words[2], "30"):
			s.Note(model.TopicAddress, name, i+1, model.Say("The rule %s is more than one address leading to another. Set it at your CDN if you still need it.", Excerpt(line)))
		default:
			s.Redirects = append(s.Redirects, Redirect{From: words[0], To: words[1], File: name, Line: i + 1})
		}
	}
}

// NoteHostRules names the files in which a host may have had more redirects.
func (s *Site) NoteHostRules(tree *Tree) {
	for _, name := range []string{"netlify.toml", "vercel.json", "firebase.json"} {
		if text, _ := tree.Text(name); strings.Contains(text, "redirects") { // Most sites have none of these.
			s.Note(model.TopicAddress, name, 0, model.Say("The redirects in this file were not read. Add those that you still need under Redirects."))
		}
	}
}
