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

// countingCost compares an edge that counts readers with one that does not, and with bare net/http.
// The differences are smaller than a machine's drift, so it takes many short runs in turns.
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
	edge := func(name string, flags ...string) server {
		return server{name, func(address string) []string {
			command := []string{b.imprint, "edge", "--bucket", filepath.Join(data, "bucket"), "--public-addr", address}
			return append(command, flags...)
		}}
	}
	counting := edge("The edge, counting readers", "--inbox", filepath.Join(data, "inbox"))
	peers, err := b.peersOf(edge("The edge, not counting"))
	if err != nil {
		return err
	}
	servers := []server{counting, peers[0], peers[1]}
	rates, err := b.ratesInTurns(servers)
	if err != nil {
		return err
	}
	printHeader("Server, one core", "Requests a second", "The counting edge's median ratio to it in a turn")
	for i, s := range servers {
		var ratios []float64
		for turn, rate := range rates[i] {
			ratios = append(ratios, rates[0][turn]/rate)
		}
		printRow(s.name, fmt.Sprintf("%.0f", median(rates[i])), fmt.Sprintf("%.3f", median(ratios)))
	}
	return nil
}

// ratesInTurns loads each server for a second in every turn, and starts each turn with another.
func (b *bench) ratesInTurns(servers []server) ([][]float64, error) {
	var running []daemon
	for _, s := range servers {
		started, err := b.startOnOneCore(s)
		if err != nil {
			return nil, err
		}
		defer started.stop()
		running = append(running, started)
	}
	rates := make([][]float64, len(servers))
	for turn := range 10 * b.rounds {
		for step := range servers {
			i := (turn + step) % len(servers)
			rate, err := b.load(running[i], time.Second, "-H", "User-Agent: "+browserAgent)
			if err != nil {
				return nil, err
			}
			rates[i] = append(rates[i], rate)
		}
	}
	return rates, nil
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
	name := "inbox/" + inbox.NewName(inbox.CountsPrefix)
	if err := writeFiles(data, map[string]string{name: string(object)}); err != nil {
		return err
	}
	return b.importContent(data, []byte(countingSettings))
}
