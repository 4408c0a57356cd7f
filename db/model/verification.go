package model

import (
	"regexp"
	"strings"
)

// Each option is the name of its meta tag.
var verificationField = Field{
	Key: "verification", Label: "Proof that the site is yours", Type: List, AddLabel: "Add a meta tag",
	Section: "Search engines",
	Help:    "A search engine's console gives you a meta tag for the home page. Paste the whole tag, or only its code.",
	Entry: []Field{
		{Key: "name", Label: "Search engine", Type: Choice, Required: true, Options: []Option{
			{"google-site-verification", "Google"},
			{"msvalidate.01", "Bing"},
			{"yandex-verification", "Yandex"},
			{"seznam-wmt", "Seznam"},
		}},
		{Key: "content", Label: "Its tag or code", Required: true},
	},
}

// Verification is a meta tag by which a search engine knows the site's owner.
type Verification struct{ Name, Content string }

func readVerifications(it Item) []Verification {
	return readList(it, verificationField.Key, func(path string) Verification {
		return Verification{it.Get(path + ".name"), it.Get(path + ".content")}
	})
}

var (
	pastedCodePattern = regexp.MustCompile(`^(?:<meta\s.*\bcontent\s*=\s*["']|[\w.-]+verification=)([^"']+)`)
	proofPattern      = regexp.MustCompile(`^[\w+/=.-]+$`)
)

// tidyVerifications takes the code out of a pasted tag, which also says whose it is.
func tidyVerifications(it Item) {
	for _, entry := range it.Entries(verificationField.Key) {
		path := Path(verificationField.Key, entry)
		pasted := it.Values[path+".content"]
		match := pastedCodePattern.FindStringSubmatch(pasted)
		for _, engine := range verificationField.Entry[0].Options {
			if match != nil && strings.Contains(pasted, engine.Value) {
				it.Values[path+".name"] = engine.Value
				it.Values[path+".content"] = match[1]
			}
		}
	}
}

func checkVerifications(it Item) Problems {
	var problems Problems
	for _, entry := range it.Entries(verificationField.Key) {
		path := Path(verificationField.Key, entry, "content")
		if code := it.Values[path]; code != "" && !proofPattern.MatchString(code) {
			problems = append(problems, it.Problem(path, Say("Paste the meta tag of one of these search engines, or only the code in its content.")))
		}
	}
	return problems
}
