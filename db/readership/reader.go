package readership

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/inbox"
)

// Rank is one line of a ranked list.
type Rank struct {
	Name  string
	Count int
}

func ranked(counts map[string]int) []Rank {
	var ranks []Rank
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		ranks = append(ranks, Rank{name, counts[name]})
	}
	slices.SortStableFunc(ranks, func(a, b Rank) int { return cmp.Compare(b.Count, a.Count) })
	return ranks
}

// Sum adds a list up.
func Sum(ranks []Rank) int {
	total := 0
	for _, rank := range ranks {
		total += rank.Count
	}
	return total
}

// Step is the reads by AI agents in one day or month.
type Step struct {
	Start time.Time
	Reads map[model.Purpose]int
	Total int
}

// Readers is who read, and when.
type Readers struct {
	Steps     []Step
	ByPurpose map[model.Purpose]int
	// Agents are the AI agents, and Others the browsers, the search engines and the rest.
	Agents, Others []Rank
	// Senders are the assistants that visitors came from.
	Senders []Rank
}

// IsAI reports whether a reader is an AI crawler or assistant.
func IsAI(reader string) bool {
	return reader != inbox.Browser && reader != inbox.Other && model.AgentNamed(reader).Purpose != model.ForEngine
}

// ReadersOf takes reads by day. With an agent's name, it leaves the other agents out.
func ReadersOf(reads []inbox.Count, period Period, now time.Time, agent string) Readers {
	readers := Readers{ByPurpose: map[model.Purpose]int{}}
	place := map[string]int{}
	for i, start := range period.steps(now) {
		readers.Steps = append(readers.Steps, Step{Start: start, Reads: map[model.Purpose]int{}})
		place[start.Format(period.layout())] = i
	}
	agents, others, senders := map[string]int{}, map[string]int{}, map[string]int{}
	for _, read := range reads {
		i, inPeriod := place[read.Day[:min(len(read.Day), len(period.layout()))]]
		switch {
		case !inPeriod:
		case !IsAI(read.Reader):
			others[read.Reader] += read.Count
			if read.SentBy != "" {
				senders[read.SentBy] += read.Count
			}
		case agent == "" || agent == read.Reader:
			purpose := model.AgentNamed(read.Reader).Purpose
			agents[read.Reader] += read.Count
			readers.ByPurpose[purpose] += read.Count
			readers.Steps[i].Reads[purpose] += read.Count
			readers.Steps[i].Total += read.Count
		}
	}
	readers.Agents, readers.Others, readers.Senders = ranked(agents), ranked(others), ranked(senders)
	return readers
}

// AgentNames lists the AI agents that read anything.
func (r Readers) AgentNames() []string {
	names := []string{}
	for _, agent := range r.Agents {
		names = append(names, agent.Name)
	}
	return names
}
