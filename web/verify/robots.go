package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// aiCrawlers must be able to read the whole site.
const aiCrawlers = `GPTBot OAI-SearchBot ChatGPT-User ClaudeBot Claude-SearchBot Claude-User
	PerplexityBot Perplexity-User Google-Extended Applebot-Extended meta-externalagent
	Amazonbot CCBot Bytespider MistralAI-User DuckAssistBot`

// robots reads the file as served, since a CDN may put rules of its own in front of the published ones.
func (r *run) robots(ctx context.Context, c *Check) {
	body, err := r.getOK(ctx, "/robots.txt", "text/plain")
	if err != nil {
		c.record(err)
		return
	}
	disallowed := parseRobots(string(body))
	blocked := slices.DeleteFunc(strings.Fields(aiCrawlers), func(name string) bool {
		rules, named := disallowed[strings.ToLower(name)]
		if !named {
			rules = disallowed["*"]
		}
		return len(rules) == 0
	})
	if len(blocked) > 0 {
		err = fmt.Errorf("/robots.txt keeps %s from all or part of the site: look at the blocked crawlers in the settings, and turn off the CDN's managed robots.txt",
			strings.Join(blocked, ", "))
	}
	c.record(err)
}

// parseRobots lists the Disallow rules for each agent that is named, in lower case. Groups that
// name the same agent add up. Cloudflare's own paths are no part of the site.
func parseRobots(text string) map[string][]string {
	disallowed := map[string][]string{}
	var group []string
	inRules := false
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(strings.ToLower(line), ":")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch key {
		case "user-agent":
			if inRules {
				group, inRules = nil, false
			}
			group = append(group, value)
			if disallowed[value] == nil {
				disallowed[value] = []string{}
			}
		case "allow", "disallow":
			inRules = true
			if key == "disallow" && value != "" && !strings.HasPrefix(value, "/cdn-cgi/") {
				for _, agent := range group {
					disallowed[agent] = append(disallowed[agent], value)
				}
			}
		}
	}
	return disallowed
}
