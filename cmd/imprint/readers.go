package main

import (
	"strconv"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/publish/inbox"
)

type readersCommand struct {
	JSON bool `name:"json" help:"Print them as JSON."`
	collectFlags
}

func (readersCommand) Help() string {
	return example("Days are in UTC. A count from over three months ago has its month for a day. Like `imprint enquiries`, it erases the enquiries that have reached their age.", "imprint readers --json")
}

type listedCount struct {
	Day    string `json:"day"`
	Path   string `json:"path"`
	Status int    `json:"status"`
	Reader string `json:"reader"`
	Count  int    `json:"count"`
	// SentBy is the part of Count that came from each assistant.
	SentBy map[string]int `json:"sentBy,omitempty"`
}

func (c readersCommand) Run(p *process) error {
	return c.afterCollecting(p, func(store *db.Store) error {
		counts, err := store.Counts(p.ctx)
		if err != nil {
			return err
		}
		listed := joinSenders(counts)
		switch {
		case c.JSON:
			return p.printJSON(listed)
		case len(listed) == 0:
			p.printf("No reader has been counted yet. Counts arrive within a few minutes, " +
				"if the live settings have countReaders and the edge has an inbox.\n")
			return nil
		}
		rows := [][]string{{"DAY", "COUNT", "STATUS", "READER", "PATH"}}
		for _, each := range listed {
			rows = append(rows, []string{
				each.Day, strconv.Itoa(each.Count), strconv.Itoa(each.Status), printable(each.Reader), each.Path,
			})
		}
		return p.printTable(rows)
	})
}

// joinSenders takes counts that are in order, and makes one of those that differ only in their sender.
func joinSenders(counts []inbox.Count) []listedCount {
	listed := []listedCount{}
	var previous inbox.Visit
	for _, count := range counts {
		visit := count.Visit
		visit.SentBy = ""
		if visit != previous {
			listed = append(listed, listedCount{
				Day:    visit.Day,
				Path:   visit.Path,
				Status: visit.Status,
				Reader: visit.Reader,
				SentBy: map[string]int{},
			})
		}
		previous = visit
		last := &listed[len(listed)-1]
		last.Count += count.Count
		if count.SentBy != "" {
			last.SentBy[count.SentBy] = count.Count
		}
	}
	return listed
}
