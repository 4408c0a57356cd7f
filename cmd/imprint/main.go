// Imprint is a CMS that publishes a company's website and a read-only JSON API for software agents.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // Schedules need time zones on machines that have none.

	"github.com/alecthomas/kong"
	"github.com/imprint-cms/imprint/cmd/imprint/internal/startup"
)

type commands struct {
	Serve serveCommand `cmd:"" group:"Run" help:"Run the back-office, with an edge beside it."`
	Edge  edgeCommand  `cmd:"" group:"Run" help:"Serve the public side alone, from a bucket."`

	Import       importCommand       `cmd:"" group:"Content" help:"Read a content file, or another site's API, into the drafts."`
	Export       exportCommand       `cmd:"" group:"Content" help:"Write the drafts as a content file."`
	Translations translationsCommand `cmd:"" group:"Content" help:"Exchange texts with a translator."`

	Token tokenCommand `cmd:"" group:"Assistants" help:"Manage the tokens that assistants and scripts write drafts with."`
	MCP   mcpCommand   `cmd:"" name:"mcp" group:"Assistants" help:"Serve the Model Context Protocol on standard input and output."`

	Drafts   draftsCommand   `cmd:"" group:"Publish" help:"List the unpublished changes, and say which are ready."`
	Publish  publishCommand  `cmd:"" group:"Publish" help:"Publish the changes that are ready, or list their problems."`
	Releases releasesCommand `cmd:"" group:"Publish" help:"List the releases."`
	Rollback rollbackCommand `cmd:"" group:"Publish" help:"Make an earlier release live again."`
	Versions versionsCommand `cmd:"" group:"Publish" help:"Manage the API's versions."`

	Enquiries enquiriesCommand `cmd:"" group:"Inbox" help:"Collect the inbox, and list the enquiries."`
	Readers   readersCommand   `cmd:"" group:"Inbox" help:"Collect the inbox, and list the counts of readers."`

	Mirror mirrorCommand `cmd:"" group:"Host" help:"Write the live release at its real paths, for plain hosting."`
	Worker workerCommand `cmd:"" group:"Host" help:"Write the Cloudflare Worker and its configuration."`
	Verify verifyCommand `cmd:"" group:"Host" help:"Check a running site from outside against the API's specification."`
	Health healthCommand `cmd:"" group:"Host" help:"Exit 0 if a running Imprint answers its health check."`

	User    userCommand    `cmd:"" group:"Upkeep" help:"Manage staff accounts."`
	Backup  backupCommand  `cmd:"" group:"Upkeep" help:"Write a verified copy of the database, also while the server runs."`
	Restore restoreCommand `cmd:"" group:"Upkeep" help:"Replace the database with a backup."`
	Check   checkCommand   `cmd:"" group:"Upkeep" help:"Verify the database and the bucket."`
	Prune   pruneCommand   `cmd:"" group:"Upkeep" help:"Delete old releases from the bucket."`
	Version versionCommand `cmd:"" group:"Upkeep" help:"Print Imprint's version."`
}

// process is what a command may use of the world.
type process struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
}

func (p *process) printf(format string, args ...any) { _, _ = fmt.Fprintf(p.stdout, format, args...) }

func (p *process) warnf(format string, args ...any) { _, _ = fmt.Fprintf(p.stderr, format, args...) }

func (p *process) logger() *slog.Logger { return slog.New(slog.NewTextHandler(p.stderr, nil)) }

// usageError is a mistake in the command line that the parser cannot see.
type usageError struct{ error }

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	startup.Done()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	p := &process{ctx: ctx, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv}
	os.Exit(run(p, os.Args[1:]))
}

func newParser(options ...kong.Option) *kong.Kong {
	return kong.Must(&commands{}, append(options,
		kong.Name("imprint"),
		kong.Description("Imprint publishes a company's website and a read-only JSON API for software agents.\n\nTo try it: imprint serve --demo"),
		kong.DefaultEnvars("IMPRINT"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)...)
}

func run(p *process, args []string) int {
	helped := false
	parser := newParser(kong.Writers(p.stdout, p.stderr), kong.Exit(func(int) { helped = true }))
	switch {
	case len(args) == 0:
		parser.Stdout = p.stderr
		_, _ = parser.Parse([]string{"--help"})
		return exitUsage
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "--version":
		args = []string{"version"}
	}
	parsed, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = parsed.Run(p)
	}
	if err == nil {
		return 0
	}
	p.warnf("imprint: %v\n", err)
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		p.warnf("Add --help to see the command's flags and an example.\n")
		return exitUsage
	}
	return exitFailure
}

// example formats a command's longer help.
func example(detail string, lines ...string) string {
	if detail != "" {
		detail += "\n\n"
	}
	detail += "Example:\n"
	for _, line := range lines {
		detail += "\n  " + line
	}
	return detail
}
