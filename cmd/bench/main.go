//go:build linux

// Bench measures Imprint beside its peers in one run, on loopback, and prints Markdown tables.
// A peer that is not installed is reported as absent. Run it from the repository's root.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// bench is one run, in a scratch folder.
type bench struct {
	ctx     context.Context
	dir     string
	imprint string
	rounds  int
	// keepAlive is passed on to the S3 server, which otherwise closes each connection.
	keepAlive bool
	sizes     []int
	sites     []site
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	if len(os.Args) > 2 {
		helpers := map[string]func([]string) error{measureHelper: measure, bareHelper: serveBare}
		if helper := helpers[os.Args[1]]; helper != nil {
			return helper(os.Args[2:])
		}
	}
	b := &bench{}
	only := flag.String("only", "publish,trips,edge,readers,office", "the parts to run: these, years, large or move")
	sizes := flag.String("pages", "30,300,3000", "the sizes of site to publish; the back-office gets the last")
	sites := flag.String("sites", "plain,research", "the sorts of site to publish, and to open in the back-office")
	flag.IntVar(&b.rounds, "rounds", 3, "how many times to take each figure, of which the median is shown")
	flag.BoolVar(&b.keepAlive, "keep-alive", true, "let the S3 server keep connections open, as real ones do")
	flag.Parse()
	for text := range strings.SplitSeq(*sizes, ",") {
		size, err := strconv.Atoi(text)
		if err != nil || size < 1 || b.rounds < 1 {
			return errors.New("-pages takes numbers such as 30,300, and -rounds a number from 1 up")
		}
		b.sizes = append(b.sizes, size)
	}
	for name := range strings.SplitSeq(*sites, ",") {
		sort, known := map[string]site{plainSite.name: plainSite, researchSite.name: researchSite}[name]
		if !known {
			return errors.New("-sites takes plain, research or both")
		}
		b.sites = append(b.sites, sort)
	}

	var stop func()
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var err error
	b.dir, err = os.MkdirTemp("", "imprint-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.dir) }()
	b.imprint = filepath.Join(b.dir, "imprint")
	if _, err := b.output([]string{"CGO_ENABLED=0"}, "go", "build", "-o", b.imprint, "./cmd/imprint"); err != nil {
		return err
	}
	processor := procField("/proc/cpuinfo", "model name")
	fmt.Printf("%d cores of %s, %s. Medians of %d.\n", runtime.NumCPU(), processor, runtime.Version(), b.rounds)
	for name := range strings.SplitSeq(*only, ",") {
		part := map[string]func() error{
			"publish": b.publishing, "trips": b.roundTrips, "edge": b.edge, "readers": b.countingCost,
			"office": b.backOffice, "years": b.years, "large": b.large, "move": b.moveIn,
		}[name]
		if part == nil {
			return fmt.Errorf("-only: there is no part %q", name)
		}
		if err := part(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func percentile[T int | float64 | time.Duration](values []T, p int) T {
	return slices.Sorted(slices.Values(values))[(len(values)*p+99)/100-1]
}

func median[T int | float64 | time.Duration](values []T) T { return percentile(values, 50) }

func printHeader(cells ...string) {
	fmt.Println()
	printRow(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func absent(what, program string) {
	fmt.Printf("\n%s: not measured, because %s is absent.\n", what, program)
}
