package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"

	"golang.org/x/term"

	"github.com/imprint-cms/imprint/publish"
)

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

const screenful = 20

// printList prints a screenful of lines, or all of them.
func (p *process) printList(lines []string, all bool) {
	for i, line := range lines {
		if i == screenful && !all {
			p.printf("  and %d more\n", len(lines)-i)
			return
		}
		p.printf("  %s\n", line)
	}
}

// printTable lines rows up in columns.
func (p *process) printTable(rows [][]string) error {
	table := tabwriter.NewWriter(p.stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t")) // Flush reports the error.
	}
	return table.Flush()
}

func (p *process) printJSON(value any) error {
	encoder := json.NewEncoder(p.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// progress shows one changing line on a terminal, and nothing in a pipe. Call done before printing anything else.
func (p *process) progress() (report publish.Reporter, done func()) {
	if file, isFile := p.stderr.(*os.File); !isFile || !term.IsTerminal(int(file.Fd())) {
		return nil, func() {}
	}
	const clearLine = "\r\x1b[K"
	var (
		mu    sync.Mutex
		shown time.Time
	)
	return func(progress publish.Progress) {
		mu.Lock()
		defer mu.Unlock()
		if progress.Done > 0 && time.Since(shown) < 100*time.Millisecond {
			return
		}
		shown = time.Now()
		p.warnf("%s%v", clearLine, progress.Stage.Label())
		if progress.Total > 0 {
			p.warnf(": %d of %d", progress.Done, progress.Total)
		}
	}, func() { p.warnf(clearLine) }
}

// printable keeps what a site sent from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func (p *process) printOutcome(what string, changed int, dryRun bool) {
	switch {
	case changed == 0:
		p.printf("Nothing changed: the drafts already say the same.\n")
	case dryRun:
		p.printf("Dry run: %s would change.\n", what)
	default:
		p.printf("Imported %s into the drafts. Next: imprint publish\n", what)
	}
}
