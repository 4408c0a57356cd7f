package front

import (
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var conditionKeys = []string{"conditions", "query", "has", "missing"}

// ReadHostRules takes the redirects in the configuration of Netlify, Vercel or Firebase.
func ReadHostRules(site *source.Site, tree *source.Tree) {
	for _, name := range []string{"netlify.toml", "vercel.json", "firebase.json"} {
		if !tree.Has(name) {
			continue
		}
		value, err := ReadFile(tree, name)
		if err != nil {
			site.Note(model.TopicAddress, name, 0, model.Say("The redirects in this file were not read. Add those that you still need under Redirects."))
		}
		config, _ := value.(Data)
		text, _ := tree.Text(name) // It only gives the lines.
		file := source.Entry{Text: text, Line: 1}
		for _, rule := range slices.Concat(config.Tables("redirects"), config.Tables("hosting.redirects")) {
			from, status := rule.Text("from", "source"), rule.Text("status", "statuscode", "type")
			hasCondition := slices.ContainsFunc(conditionKeys, func(key string) bool {
				return rule[key] != nil
			})
			redirect := source.Redirect{
				From: from, To: rule.Text("to", "destination"), File: name,
				Line: file.LineOf(`"` + from + `"`),
			}
			site.AddRedirect(redirect, !hasCondition && (status == "" || strings.HasPrefix(status, "30")))
		}
	}
}
