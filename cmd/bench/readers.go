//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"time"

	"github.com/imprint-cms/imprint/publish/inbox"
)

// browserAgent costs the edge most, since it is searched for every name and matches none.
const browserAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"

const countingSettings = `{"format": 1, "settings": {"countReaders": true}}`

// countingCost compares one edge with itself, with and without an inbox to count for. The difference
// is smaller than this machine's drift, so it takes many short runs in pairs, each in the other order.
func (b *bench) countingCost() error {
	if find("wrk") == "" || find("taskset") == "" {
		absent("Counting readers", "wrk or taskset")
		return nil
	}
	data, err := b.newSite("counting", nil)
	if err != nil {
		return err
	}
	if err := b.importContent(data, []byte(countingSettings)); err != nil {
		return err
	}
	if _, err := b.output(nil, b.imprint, "publish", "--data", data); err != nil {
		return err
	}
	var edges [2]daemon
	for i, flags := range [][]string{nil, {"--inbox", filepath.Join(data, "inbox")}} {
		edges[i], err = b.startOnOneCore(server{arguments: func(address string) []string {
			return append([]string{b.imprint, "edge", "--bucket", filepath.Join(data, "bucket"), "--public-addr", address}, flags...)
		}})
		if err != nil {
			return err
		}
		defer edges[i].stop()
	}
	var rates [2][]float64
	var ratios []float64
	for pair := range 20 * b.rounds {
		for _, i := range []int{pair % 2, 1 - pair%2} {
			rate, err := b.load(edges[i], time.Second, "-H", "User-Agent: "+browserAgent)
			if err != nil {
				return err
			}
			rates[i] = append(rates[i], rate)
		}
		ratios = append(ratios, rates[1][pair]/rates[0][pair])
	}
	printHeader("The edge, one core", "Requests a second", "Median ratio in a pair")
	printRow("Not counting", fmt.Sprintf("%.0f", median(rates[0])), "")
	printRow("Counting readers", fmt.Sprintf("%.0f", median(rates[1])), fmt.Sprintf("%.3f", median(ratios)))
	return nil
}

// leaveCounts puts 90 days of 1,000 reads each into a site's inbox, spread evenly over its pages.
func (b *bench) leaveCounts(data string, pages int) error {
	random := rand.New(rand.NewPCG(1, 1))
	readers := []string{inbox.Browser, inbox.Browser, inbox.Other, "Googlebot", "GPTBot", "ClaudeBot", "ChatGPT-User"}
	var counts inbox.Counts
	for i := range 90_000 {
		counts.Counts = append(counts.Counts, inbox.Count{Count: 1, Visit: inbox.Visit{
			Day: time.Now().UTC().AddDate(0, 0, -i%90).Format(time.DateOnly), Status: http.StatusOK,
			Path: fmt.Sprintf("/en/page-%d/", random.IntN(pages)), Reader: readers[random.IntN(len(readers))],
		}})
	}
	object, err := json.Marshal(counts)
	if err != nil {
		return err
	}
	if err := writeFiles(data, map[string]string{"inbox/" + inbox.NewName(inbox.CountsPrefix): string(object)}); err != nil {
		return err
	}
	return b.importContent(data, []byte(countingSettings))
}
