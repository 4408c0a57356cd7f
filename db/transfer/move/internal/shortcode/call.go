// Package shortcode writes what the common shortcodes and tags of every generator stand for. It runs none.
package shortcode

import (
	"regexp"
	"strings"
)

// Call is one use of a shortcode, or of a Liquid tag.
type Call struct {
	// Name is in lower case, and Typed the opening tag as it was typed.
	Name, Typed string
	Positional  []string
	Named       map[string]string
	// Paired is set if it has a closing tag. Raw is what stands between the two, and Inner expands that.
	Paired bool
	Raw    string
	Inner  func() string
}

var argumentPattern = regexp.MustCompile("(?s)(?:([\\w-]+) *= *)?(?:\"((?:[^\"\\\\]|\\\\.)*)\"|'([^']*)'|`([^`]*)`|[“”„]([^“”″]*)[“”″]|(\\S+))")

// ReadArguments reads a="b" and bare words. unquoted gives the meaning of a value that has no quotes, and may be nil.
func (c *Call) ReadArguments(typed string, unquoted func(string) string) {
	c.Named = map[string]string{}
	for _, match := range argumentPattern.FindAllStringSubmatch(typed, -1) {
		value := strings.ReplaceAll(match[2], `\"`, `"`) + match[3] + match[4] + match[5] + match[6]
		if match[6] != "" && match[1] != "" && unquoted != nil {
			value = unquoted(value)
		}
		if match[1] == "" {
			c.Positional = append(c.Positional, value)
		} else {
			c.Named[strings.ToLower(match[1])] = value
		}
	}
}

// Get is the first of some named arguments that it has, or else the one at a position, which may be -1 for none.
func (c Call) Get(position int, names ...string) string {
	for _, name := range names {
		if c.Named[name] != "" {
			return c.Named[name]
		}
	}
	if position >= 0 && position < len(c.Positional) {
		return c.Positional[position]
	}
	return ""
}
