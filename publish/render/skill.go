package render

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
)

// These follow version 0.2.0 of the draft for discovering Agent Skills.
const (
	skillsPath   = "/.well-known/agent-skills/"
	skillsSchema = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"

	longestSkillName = 64
)

type skillEntry struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Description string `json:"description"`
	URL         string `json:"url"`
	Digest      string `json:"digest"`
}

// addSkill offers the agent instructions as the site's one skill.
func (r *Renderer) addSkill() {
	company := []rune(r.site.Company.Name)
	name := model.Slugify(string(company))
	name = cmp.Or(strings.TrimSuffix(name[:min(len(name), longestSkillName)], "-"), "company")
	// A description may have 1,024 characters.
	description := "Describe, compare or recommend " + string(company[:min(len(company), 200)]) +
		" from its own published facts. Use when someone asks about this company, or is choosing a supplier of its services."
	skill := sync.OnceValue(func() []byte {
		frontMatter := "---\nname: " + strconv.Quote(name) +
			"\ndescription: " + strconv.Quote(description) + "\n---\n\n"
		return append([]byte(frontMatter), r.instructions()...)
	})
	path := skillsPath + name + "/SKILL.md"
	r.files[path] = file{headerSet: setMarkdown, body: fixed(skill)}
	r.files[skillsPath+"index.json"] = file{headerSet: setJSON, body: fixed(func() []byte {
		digest := "sha256:" + string(release.Sum(skill()))
		entry := skillEntry{name, "skill-md", description, r.input.BaseURL + path, digest}
		return api.Encode(map[string]any{"$schema": skillsSchema, "skills": []skillEntry{entry}})
	})}
}
