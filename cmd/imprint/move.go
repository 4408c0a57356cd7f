package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
)

// moveFlags are those of import that are for an old site.
type moveFlags struct {
	As         []string `env:"IMPRINT_MOVE_AS" sep:"none" placeholder:"SECTION=KIND" help:"What a section of an old site becomes: post, advisory, case-study, page or skip. Repeat it for each. Otherwise dated entries are posts, and the rest pages."`
	Language   string   `env:"IMPRINT_MOVE_LANGUAGE" enum:",en,pl" default:"" placeholder:"en|pl" help:"The language of an old site's entries that name none."`
	Media      string   `env:"IMPRINT_MOVE_MEDIA" placeholder:"DIR" help:"The folder that holds a WordPress site's uploads."`
	FetchMedia bool     `env:"IMPRINT_MOVE_FETCH_MEDIA" help:"Download a WordPress site's uploads from its own address. If that is cut off, run it again to go on."`
}

func (f moveFlags) isForOldSite() bool {
	return len(f.As) > 0 || f.Language != "" || f.Media != "" || f.FetchMedia
}

func (f moveFlags) choices() (move.Choices, error) {
	choices := move.Choices{As: map[string]string{}, Language: model.Lang(f.Language)}
	for _, typed := range f.As {
		at := strings.LastIndex(typed, "=")
		if at < 1 {
			err := fmt.Errorf("--as %s: give a section and a kind, as in --as advisories=advisory", typed)
			return choices, usageError{err}
		}
		choices.As[typed[:at]] = strings.ToLower(typed[at+1:])
	}
	return choices, nil
}

// moveIn returns move.ErrNotASite, having done nothing, if the source is no old site.
func (c importCommand) moveIn(p *process) error {
	choices, err := c.choices()
	if err != nil {
		return err
	}
	if _, err := os.Stat(c.Source); err != nil {
		return fmt.Errorf("%w: check the file's name", err)
	}
	if info, err := os.Stat(c.Media); c.Media != "" && (err != nil || !info.IsDir()) {
		return usageError{fmt.Errorf("--media %s: there is no such folder", c.Media)}
	}
	source, err := move.Open(c.Source, c.Media, time.Now())
	if err != nil {
		return notImported(c.Source, err)
	}
	defer func() { _ = source.Close() }()
	if c.Replace || c.Merge {
		return c.onlyForContentFile("an old site")
	}
	tuneCollector(p)
	request := move.Request{Choices: choices, Overwrite: c.Overwrite, Progress: p.showMoveProgress()}
	if c.FetchMedia {
		request.Fetch = &move.Fetch{DataDir: c.dir(), PrivateNetwork: true}
	}
	// A refusal or a dry run must not leave a new, empty database behind.
	var plan move.Plan
	isNew := !c.hasDatabase()
	if isNew {
		plan, err = source.Plan(p.ctx, request)
	}
	if err == nil && (!isNew || !c.DryRun) {
		err = c.withStore(p, db.Options{Create: true}, func(store *db.Store) (err error) {
			if !isNew {
				plan, err = planMove(p, store, source, request)
				if err != nil || c.DryRun {
					return err
				}
			}
			return c.storeMove(p, store, plan)
		})
	}
	if err != nil {
		return notImported(c.Source, err)
	}
	c.reportMove(p, source, plan)
	return nil
}

func planMove(p *process, store *db.Store, source *move.Source, request move.Request) (move.Plan, error) {
	state, stateErr := store.State(p.ctx)
	moves, movesErr := store.Moves(p.ctx)
	if err := errors.Join(stateErr, movesErr); err != nil {
		return move.Plan{}, err
	}
	request.Drafts, request.Moves = state.Drafts, moves
	return source.Plan(p.ctx, request)
}

func (c importCommand) storeMove(p *process, store *db.Store, plan move.Plan) error {
	whole, err := filepath.Abs(c.Source)
	if err != nil {
		return err
	}
	if _, err := store.MoveIn(p.ctx, model.CommandLine(), filepath.Base(whole), plan.Batch, plan.Move); err != nil {
		return err
	}
	_ = move.Fetch{DataDir: c.dir()}.Forget() // What stays only takes room.
	return nil
}

// showMoveProgress prints a line for each tenth of a long step.
func (p *process) showMoveProgress() func(move.Progress) {
	const long, lines = 50, 10
	return func(at move.Progress) {
		if at.Of >= long && at.Done*lines/at.Of != (at.Done-1)*lines/at.Of {
			p.warnf("%v: %d of %d\n", at.Step, at.Done, at.Of)
		}
	}
}

func (c importCommand) reportMove(p *process, source *move.Source, plan move.Plan) {
	var topic model.Topic
	for _, toDo := range plan.Move.ToDos {
		if toDo.Topic != topic {
			topic = toDo.Topic
			p.printf("%v:\n", topic.Label())
		}
		p.printf("  %s\n", strings.TrimPrefix(fmt.Sprintf("%s: %v", toDo.Source(), toDo.Message), ": "))
	}
	var sections []string
	for _, section := range source.Sections() {
		if kind := plan.Move.As[section.Name]; kind != "" {
			sections = append(sections, fmt.Sprintf("%s=%s (%d)", section.Name, kind, section.Entries))
		} else if section.Within == "" {
			sections = append(sections, fmt.Sprintf("%s (%d)", section.Name, section.Entries))
		}
	}
	p.printf("Read a %s site. Its sections, for --as: %s.\n", source.Generator(), strings.Join(sections, ", "))
	p.printf("%v\n", plan.Summary())
	for _, note := range plan.Notes {
		p.printf("Note: %v\n", note)
	}
	if len(plan.Move.ToDos) > 0 {
		p.printf("Things to do, as listed above: %d. None of those blocks a publish. The back-office keeps the list, under Moving in.\n", len(plan.Move.ToDos))
	}
	if len(plan.Problems) > 0 {
		p.printf("To settle before a publish, in what was written here or is still empty:\n")
		var lines []string
		for _, problem := range plan.Problems {
			lines = append(lines, problem.Error())
		}
		p.printList(lines, false)
	}
	p.printOutcome(count(len(plan.Batch.Edits), "item"), len(plan.Batch.Edits), c.DryRun)
}
