package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Directive is a line of a body that asks for a block: ::name{key="value"}, or :::name{…} for one that wraps.
type Directive struct {
	Block *Block
	// Arguments are tidy. One that names an image or a file is its address.
	Arguments map[string]string
	// Typed is the line, and Fix says what is wrong with it, if anything is.
	Typed string
	Fix   Message
}

var (
	directivePattern = regexp.MustCompile(`^(:{2,})([A-Za-z]+)(\s.*|\{.*)?$`)
	// A word processor makes quotes curly.
	argumentPattern = regexp.MustCompile(`^([A-Za-z]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|[“„]([^”“]*)[”“]|([^\s"',]+))[\s,]*`)
	unquoter        = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// ReadDirective reads a line. One that names no block is ordinary text.
func ReadDirective(line string) (Directive, bool) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "::") || len(line) > MaxParagraphBytes {
		return Directive{}, false
	}
	match := directivePattern.FindStringSubmatch(line)
	if match == nil {
		return Directive{}, false
	}
	block := blockNamed(strings.ToLower(match[2]))
	if block == nil {
		return Directive{}, false
	}
	d := Directive{Block: block, Arguments: map[string]string{}, Typed: line}
	d.Fix = d.readArguments(strings.TrimSpace(match[3]))
	if twoColons := len(match[1]) == 2; block.Wraps && twoColons {
		d.Fix = Say("Start this block with three colons, and end it with a line of :::.")
	} else if !block.Wraps && !twoColons {
		d.Fix = Say("Start this block with two colons: it holds no text of its own.")
	}
	return d, true
}

func (d Directive) readArguments(braced string) Message {
	malformed := Say("Put nothing after its name but arguments in braces, as in {key=\"value\"}.")
	rest, opens := strings.CutPrefix(braced, "{")
	rest, closes := strings.CutSuffix(rest, "}")
	if braced != "" && (!opens || !closes) {
		return malformed
	}
	var fix Message
	for rest = strings.TrimSpace(rest); rest != ""; {
		match := argumentPattern.FindStringSubmatch(rest)
		if match == nil {
			return malformed
		}
		rest = rest[len(match[0]):]
		// It reads on past a mistake, since an embargo must still see every file that is named.
		typed := cmp.Or(unquoter.Replace(match[2]), match[3], match[4], match[5])
		wrong := d.readArgument(strings.ToLower(match[1]), typed)
		if fix.IsZero() {
			fix = wrong
		}
	}
	for _, wanted := range d.Block.arguments {
		if wanted.field.Required && d.Arguments[wanted.field.Key] == "" && fix.IsZero() {
			fix = Say("Give it %s=\"…\".", wanted.field.Key)
		}
	}
	return fix
}

func (d Directive) readArgument(key, typed string) Message {
	var keys []string
	for _, known := range d.Block.arguments {
		keys = append(keys, known.field.Key)
	}
	i := slices.Index(keys, key)
	switch {
	case len(keys) == 0:
		return Say("This block takes no arguments. Remove them.")
	case i < 0:
		return Say("It has no argument called %s. Use: %s.", key, strings.Join(keys, ", "))
	case d.Arguments[key] != "":
		return Say("It has %s twice. Keep one.", key)
	}
	known := d.Block.arguments[i]
	typed = strings.TrimPrefix(strings.TrimSpace(typed), known.library)
	if typed == "" {
		return Message{}
	}
	parse := known.field.parse
	if known.parse != nil {
		parse = known.parse
	}
	value, fix := parse(typed)
	if !fix.IsZero() {
		return Say("The value of %s is wrong. %v", key, fix)
	}
	d.Arguments[key] = known.library + value
	return Message{}
}

func parseArticleKind(typed string) (string, Message) {
	var kinds []Option
	for _, kind := range KindsWhere(Kind.Dated) {
		kinds = append(kinds, Option{Value: string(kind)})
	}
	return parseChoice(typed, kinds)
}

// LibraryPath is the address of the image or the file that the directive names, or "".
func (d Directive) LibraryPath() string {
	for _, known := range d.Block.arguments {
		if known.library != "" {
			return d.Arguments[known.field.Key]
		}
	}
	return ""
}

// Say puts a fix after the line that it is for.
func (d Directive) Say(fix Message) Message { return Joined(" – ", Verbatim(d.Typed), fix) }
