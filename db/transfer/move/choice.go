package move

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// Skip is what a section becomes that is to stay behind.
const Skip = "skip"

// Kinds lists what a section can become, beside Skip.
func Kinds() []model.Kind {
	return []model.Kind{model.KindPost, model.KindAdvisory, model.KindCaseStudy, model.KindPage}
}

// Choices are what staff say of an old site.
type Choices struct {
	// As gives sections a kind or Skip. An empty one takes an earlier choice back.
	As map[string]string
	// Language is that of the entries that do not say. It may be empty.
	Language model.Lang
}

// Section is a part of an old site: a folder, a collection, a category or a type of post.
type Section struct {
	Name string
	// Entries counts each language of a page, and Dated those that are posts unless staff choose otherwise.
	Entries, Dated int
	// Within is the section that has all its entries too, if there is one.
	Within string
	// Private is set if it is skipped unless staff choose otherwise.
	Private bool
}

// Sections lists them, each before those within it.
func (s *Source) Sections() []Section {
	byName := map[string]*Section{}
	for _, entry := range s.site.Entries {
		for _, name := range slices.Compact(slices.Clone(entry.Sections)) {
			if byName[name] == nil {
				byName[name] = &Section{Name: name, Private: s.site.Private[name]}
			}
			section := byName[name]
			widest := entry.Sections[len(entry.Sections)-1]
			if widest != name && widest != source.TopSection && section.Entries == 0 {
				section.Within = widest
			}
			section.Entries++
			if isDated(entry) {
				section.Dated++
			}
		}
	}
	var sections []Section
	for _, section := range byName {
		sections = append(sections, *section)
	}
	place := func(s Section) string { return strings.TrimPrefix(s.Within+"\x00"+s.Name, "\x00") }
	slices.SortFunc(sections, func(a, b Section) int { return cmp.Compare(place(a), place(b)) })
	return sections
}

func isDated(entry *source.Entry) bool {
	return !entry.Home && entry.Lists == "" && !entry.Undated && (entry.Dated || entry.Date != "")
}

// Earlier finds this site among those that have been moved in. The result is empty if it is new.
func (s *Source) Earlier(moves []model.Move) model.Move {
	keys := map[string]bool{}
	for _, entry := range s.site.Entries {
		keys[entryKey(entry)] = true
	}
	for _, move := range moves {
		shared, all := 0, 0
		for _, moved := range move.Items {
			for _, key := range moved.Keys {
				if keys[key] {
					shared++
				}
				if strings.HasPrefix(key, entryPrefix) {
					all++
				}
			}
		}
		sameHost := move.Host == s.host()
		// A site's address may change, and every WordPress site has a post 1.
		sharesMost := shared > 0 && 2*shared >= min(all, len(keys))
		nearlyAll := s.site.Upload == nil && 2*shared >= max(all, len(keys), 10)
		looksAlike := sharesMost && (sameHost || move.Title == s.site.Title || nearlyAll)
		if move.Generator == s.site.Generator && (sameHost && move.Host != "" && shared > 0 || looksAlike) {
			return move
		}
	}
	return model.Move{}
}

func (s *Source) host() string {
	return strings.TrimPrefix(strings.ToLower(s.site.URL.Host), "www.") + s.site.URL.Path
}

// choose lays what staff say now over what they said before.
func (s *Source) choose(earlier model.Move, typed Choices) (Choices, error) {
	chosen := Choices{As: map[string]string{}, Language: cmp.Or(typed.Language, earlier.Language)}
	maps.Copy(chosen.As, earlier.As)
	var names []string
	for _, section := range s.Sections() {
		names = append(names, section.Name)
	}
	bare := func(name string) string { return strings.TrimSuffix(model.Slugify(name), "s") }
	for _, name := range slices.Sorted(maps.Keys(typed.As)) {
		kind := typed.As[name]
		if kind != "" && kind != Skip && !slices.Contains(Kinds(), model.Kind(kind)) {
			return chosen, model.Say("A section cannot become “%s”. Choose post, advisory, case-study, page or skip.", kind)
		}
		at := slices.Index(names, name)
		if at < 0 {
			at = slices.IndexFunc(names, func(each string) bool {
				return bare(each) == bare(strings.TrimPrefix(name, "content/"))
			})
		}
		if at < 0 {
			return chosen, model.Say("The site has no section “%s”. It has: %s.", name, strings.Join(names, ", "))
		}
		chosen.As[names[at]] = kind
	}
	maps.DeleteFunc(chosen.As, func(_, kind string) bool { return kind == "" })
	return chosen, nil
}

// kindOf also names the section that decided it. Skipping wins over any other choice for a post in several categories.
func (p *planner) kindOf(entry *source.Entry) (kind model.Kind, section string) {
	for _, name := range entry.Sections {
		chosen := p.chosen.As[name]
		if chosen == "" && p.site.Private[name] {
			chosen = Skip
		}
		isBeside := name != entry.Sections[len(entry.Sections)-1] && !strings.HasPrefix(section, name+"/")
		if chosen != "" && (kind == "" || chosen == Skip && isBeside) {
			kind, section = model.Kind(chosen), name
		}
	}
	switch {
	case kind == Skip:
		return kind, section
	case entry.Home || entry.Lists != "" || kind == "" && !isDated(entry):
		return model.KindPage, section
	}
	return cmp.Or(kind, model.KindPost), section
}

// Language is what the entries that do not say will be taken to be in, unless staff choose.
// Sites often keep their generator's English setting, so where it is that or none, the letters decide.
func (s *Source) Language() string {
	if s.site.Language != "" && s.site.Language != string(model.English) {
		return s.site.Language
	}
	const enough, polishShare = 20_000, 100
	letters, polish := 0, 0
	for _, entry := range s.site.Entries {
		if entry.Language != "" {
			continue
		}
		for _, r := range entry.Text[:min(len(entry.Text), enough)] {
			if strings.ContainsRune("ąćęłńśźż", r) {
				polish++
			} else if unicode.IsLetter(r) {
				letters++
			}
		}
	}
	if polish*polishShare > letters {
		return string(model.Polish)
	}
	return string(model.English)
}
