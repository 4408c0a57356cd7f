package model

import (
	"slices"
	"strings"
)

// Purpose is why an agent reads, by its operator's own account.
type Purpose string

// The purposes.
const (
	ForUser     Purpose = "user"
	ForSearch   Purpose = "search"
	ForTraining Purpose = "training"
	// ForUnknown is that of a crawler that only the settings name.
	ForUnknown Purpose = "unknown"
	// ForEngine is an ordinary search engine's. It is named, and is no AI agent.
	ForEngine Purpose = "engine"
)

// AIPurposes lists those of AI agents.
func AIPurposes() []Purpose { return []Purpose{ForUser, ForSearch, ForTraining, ForUnknown} }

// Label names the purpose.
func (p Purpose) Label() Message {
	return map[Purpose]Message{
		ForUser: Say("On a user's request"), ForSearch: Say("AI search"), ForTraining: Say("AI training"),
		ForUnknown: Say("Named in your settings"), ForEngine: Say("Search engine"),
	}[p]
}

// Agent is a crawler or an assistant, known by a word in its User-Agent.
type Agent struct {
	Name, Operator string
	Purpose        Purpose
}

// knownAgents has a name that is part of another after that other.
var knownAgents = []Agent{
	{"ChatGPT-User", "OpenAI", ForUser},
	{"OAI-SearchBot", "OpenAI", ForSearch},
	{"GPTBot", "OpenAI", ForTraining},
	{"Claude-User", "Anthropic", ForUser},
	{"Claude-SearchBot", "Anthropic", ForSearch},
	{"ClaudeBot", "Anthropic", ForTraining},
	{"Perplexity-User", "Perplexity", ForUser},
	{"PerplexityBot", "Perplexity", ForSearch},
	{"MistralAI-User", "Mistral AI", ForUser},
	{"DuckAssistBot", "DuckDuckGo", ForSearch},
	{"meta-externalfetcher", "Meta", ForUser},
	{"meta-externalagent", "Meta", ForTraining},
	{"Amazonbot", "Amazon", ForTraining},
	{"CCBot", "Common Crawl", ForTraining},
	{"Bytespider", "ByteDance", ForTraining},
	{"Google-Extended", "Google", ForTraining},
	{"Applebot-Extended", "Apple", ForTraining},
	{"Googlebot", "Google", ForEngine},
	{"Bingbot", "Microsoft", ForEngine},
	{"Applebot", "Apple", ForEngine},
}

// AgentNamed describes a reader that has a name.
func AgentNamed(name string) Agent {
	if i := slices.IndexFunc(knownAgents, func(a Agent) bool { return strings.EqualFold(a.Name, name) }); i >= 0 {
		return knownAgents[i]
	}
	return Agent{Name: name, Purpose: ForUnknown}
}

// CountedAgents lists the names that readers are counted under: the known ones, then those of the settings.
func (s Settings) CountedAgents() []string {
	var names []string
	for _, agent := range knownAgents {
		names = append(names, agent.Name)
	}
	for _, name := range slices.Concat(s.AllowedCrawlers, s.BlockedCrawlers) {
		if AgentNamed(name).Purpose == ForUnknown && name != "" {
			names = append(names, name)
		}
	}
	return names
}

// AssistantHosts names the assistants that send visitors, by their hosts.
func AssistantHosts() map[string]string {
	return map[string]string{
		"chatgpt.com": "ChatGPT", "chat.openai.com": "ChatGPT", "claude.ai": "Claude", "perplexity.ai": "Perplexity",
		"gemini.google.com": "Gemini", "copilot.microsoft.com": "Copilot", "copilot.com": "Copilot",
		"chat.mistral.ai":   "Le Chat",
		"chat.deepseek.com": "DeepSeek", "grok.com": "Grok", "meta.ai": "Meta AI", "duck.ai": "Duck.ai",
	}
}
