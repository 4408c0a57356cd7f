package site

import (
	"maps"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/imprint-cms/imprint/db/model"
)

// OwnCSS is what an admin has added to the stylesheet.
type OwnCSS struct {
	// Uses lists the images and files that it shows.
	Uses   []model.ItemID
	Faults []model.Message
	// Missing holds, by each address that is not in the library, what to say of it.
	Missing map[string]model.Message

	text string
	// variables are those that it sets on the root, in order.
	variables []variable
}

// variable's theme is empty if it is set for both.
type variable struct{ name, value, theme string }

// cssReader passes over the tokens once. The page's security policy, not this, is what stops a request to another site.
type cssReader struct {
	OwnCSS
	find func(path string) (id model.ItemID, published string)
	line int
	// blocks holds what opened each brace that is still open, and statement what has come since the last of { } ;
	blocks    []string
	statement string
}

// ReadOwnCSS points the CSS at the library. find gives the item at a path, or "", and where it is published.
func ReadOwnCSS(typed string, find func(path string) (id model.ItemID, published string)) OwnCSS {
	r := cssReader{OwnCSS: OwnCSS{Missing: map[string]model.Message{}}, find: find, line: 1}
	var text strings.Builder
	lexer := css.NewLexer(parse.NewInputString(typed))
	for kind, token := lexer.Next(); kind != css.ErrorToken; kind, token = lexer.Next() {
		text.WriteString(r.read(kind, string(token)))
		r.line += strings.Count(string(token), "\n")
	}
	if len(r.blocks) > 0 {
		r.fault(model.Say("A { is never closed. Add the } that is missing."))
	}
	r.text = text.String()
	return r.OwnCSS
}

func (r *cssReader) fault(fix model.Message) {
	r.Faults = append(r.Faults, r.here(fix))
}

func (r *cssReader) here(fix model.Message) model.Message {
	return model.Say("Line %d: %v", r.line, fix)
}

// read returns a token as it is published.
func (r *cssReader) read(kind css.TokenType, token string) string {
	switch kind {
	case css.CommentToken:
		return "/**/" // With nothing in its place, its neighbours would join.
	case css.BadStringToken, css.BadURLToken:
		r.fault(model.Say("A quote or a bracket is not closed here."))
	case css.AtKeywordToken:
		if strings.EqualFold(token, "@import") {
			r.fault(model.Say("@import would load another stylesheet. Paste its rules here, and upload its fonts to the library."))
		}
	case css.URLToken:
		token = r.address(strings.TrimSuffix(token[strings.IndexByte(token, '(')+1:], ")"))
	case css.StringToken:
		before := strings.TrimSpace(r.statement)
		if strings.Contains(before, "image-set(") && !strings.HasSuffix(before, "type(") {
			token = r.address(token)
		}
	case css.LeftBraceToken:
		r.blocks = append(r.blocks, strings.TrimSpace(r.statement))
		r.statement = ""
		return token
	case css.SemicolonToken:
		r.endStatement()
		return token
	case css.RightBraceToken:
		r.endStatement()
		if len(r.blocks) == 0 {
			r.fault(model.Say("This } closes nothing. Remove it."))
		}
		r.blocks = r.blocks[:max(len(r.blocks)-1, 0)]
		return token
	}
	r.statement += token
	return token
}

func (r *cssReader) address(quoted string) string {
	path := strings.Trim(quoted, "\"' \t\n")
	if strings.HasPrefix(path, "#") {
		return "url(" + quoted + ")"
	}
	id, published := r.find(path)
	if id == "" {
		r.Missing[path] = r.here(model.Say("%s is not in the library, and a page loads nothing else. Upload it there, and write url(/images/NAME) or url(/files/NAME).", path[:min(len(path), 80)]))
		return "none"
	}
	r.Uses = append(r.Uses, id)
	return besideAssets(published)
}

func (r *cssReader) endStatement() {
	name, value, _ := strings.Cut(r.statement, ":")
	r.statement = ""
	value = strings.TrimSuffix(strings.TrimSpace(value), "!important")
	set := variable{name: strings.TrimSpace(name), value: strings.TrimSpace(value)}
	for _, block := range r.blocks {
		if query := themeQuery.FindStringSubmatch(block); query != nil {
			set.theme = query[1]
			if strings.Contains(block, "not ") {
				set.theme = otherTheme[set.theme]
			}
		} else if !reachesTheRoot(block) {
			return
		}
	}
	r.variables = append(r.variables, set)
}

var otherTheme = map[string]string{model.LightTheme: model.DarkTheme, model.DarkTheme: model.LightTheme}

// reachesTheRoot reports whether what stands before a brace can apply to the whole page on some screen.
func reachesTheRoot(opening string) bool {
	if strings.HasPrefix(opening, "@") {
		return !strings.Contains(opening, "print") || strings.Contains(opening, "screen")
	}
	return slices.ContainsFunc(strings.Split(strings.ToLower(opening), ","), func(selector string) bool {
		return slices.Contains([]string{":root", "html", "html:root", "body", "*"}, strings.TrimSpace(selector))
	})
}

// CheckContrast finds the documented colours that would be too faint on each other, in a theme that visitors can get.
func (o OwnCSS) CheckContrast(settings model.Settings) (faults, doubts []model.Message) {
	for _, theme := range []string{model.LightTheme, model.DarkTheme} {
		if chosen := settings.Appearance.Theme; chosen != theme && chosen != model.VisitorsTheme {
			continue
		}
		colours, unknown := o.over(looks[settings.Appearance.Look].palette(theme, settings.Accent), theme)
		for _, name := range slices.Sorted(maps.Keys(unknown)) {
			doubt := model.Say("The contrast of %s cannot be checked, since it is not a plain colour such as #1a2b3c.", name)
			if !slices.ContainsFunc(doubts, func(said model.Message) bool { return said.Error() == doubt.Error() }) {
				doubts = append(doubts, doubt)
			}
		}
		colours["white"] = model.White
		for _, pair := range [][2]string{
			{"--ink", "--paper"}, {"--ink", "--surface"}, {"--muted", "--paper"}, {"--muted", "--surface"},
			{"--accent", "--paper"}, {"--accent", "--surface"}, {"--on-accent", "--accent"}, {"white", "--brand"},
		} {
			text, background := colours[pair[0]], colours[pair[1]]
			contrast := text.Contrast(background)
			if contrast < model.MinContrast && !unknown[pair[0]] && !unknown[pair[1]] {
				faults = append(faults, sayFaint(theme, pair, contrast))
			}
		}
	}
	return faults, doubts
}

func sayFaint(theme string, pair [2]string, contrast float64) model.Message {
	if theme == model.DarkTheme {
		return model.Say("In the dark theme, %s on %s has a contrast of %.1f, and 4.5 is needed. Set that theme's colours inside @media (prefers-color-scheme: dark) { … }.", pair[0], pair[1], contrast)
	}
	return model.Say("In the light theme, %s on %s has a contrast of %.1f, and 4.5 is needed. Change one of them.", pair[0], pair[1], contrast)
}

// over lays the CSS's colours over a palette, and marks those that it cannot read.
func (o OwnCSS) over(colours palette, theme string) (_ palette, unknown map[string]bool) {
	unknown = map[string]bool{}
	for _, set := range o.variables {
		_, documented := colours[set.name]
		if !documented || set.name == "--rule" || set.theme != "" && set.theme != theme {
			continue
		}
		delete(unknown, set.name)
		if colour, err := csscolorparser.Parse(set.value); err != nil || colour.A < 1 {
			unknown[set.name] = true
		} else {
			r, g, b, _ := colour.Clamp().RGBA255()
			colours[set.name] = model.RGB(r)<<16 | model.RGB(g)<<8 | model.RGB(b)
		}
	}
	return colours, unknown
}
