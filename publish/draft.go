package publish

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/render"
)

// PreviewPrefix is where the back-office serves the draft site.
const PreviewPrefix = "/preview"

// Draft is the whole draft site, ready to preview and check. It never touches the bucket.
type Draft struct {
	*render.Renderer
	State   *model.State
	Hosting *Hosting
	// Published is false before the first publish.
	Published  bool
	LiveLedger ledger.Ledger
	// Problems lists the problems and warnings of all the drafts together.
	Problems func() model.Problems

	input render.Input
}

type draftKey struct {
	state   *model.State
	hosting *Hosting
	live    int64
	// The first allowed sunset moves with the date.
	date string
}

// Draft returns the draft site. While nothing changes, it is the same one.
func (p *Publisher) Draft(ctx context.Context) (*Draft, error) {
	h, err := p.Hosting(ctx)
	if err != nil {
		return nil, err
	}
	state, err := p.store.State(ctx)
	if err != nil {
		return nil, err
	}
	live, err := p.store.LiveRelease(ctx)
	if err != nil {
		return nil, err
	}
	now := p.store.Now()
	previous := p.lastSite()
	return p.drafts.Get(draftKey{state, h, live.Row, now.UTC().Format(time.DateOnly)}, func() (*Draft, error) {
		liveLedger, err := p.Ledger(ctx, live)
		if err != nil {
			return nil, err
		}
		input := render.Input{
			Snapshot: state.Drafts, Live: liveLedger, BaseURL: h.BaseURL, Now: now, Prefix: PreviewPrefix,
			Beside: state, Previous: previous, Memory: p.memory(ctx),
		}
		renderer := render.New(input)
		input.Previous = renderer.Site()
		return &Draft{
			Renderer: renderer, State: state, Hosting: h, Published: live.Row != 0,
			LiveLedger: liveLedger, input: input,
			Problems: sync.OnceValue(func() model.Problems { return renderer.Problems(&h.outlines) }),
		}, nil
	})
}

// lastSite shares most of its pages with the next one to be read. It may be nil.
func (p *Publisher) lastSite() *model.Site {
	if draft := p.drafts.Latest(); draft != nil {
		return draft.Site()
	}
	return nil
}

// ProblemsOf lists one item's problems and warnings.
func (d *Draft) ProblemsOf(id model.ItemID) model.Problems {
	problems := d.ItemProblems(id, &d.Hosting.outlines)
	if it := d.State.Drafts.Item(id); it.Hidden() {
		for _, broken := range itemsOf(d.Problems().Blocking().CausedBy(id)) {
			name := d.State.Named(broken).Called()
			fix := model.Say("“%v” links here. Change that link, or it will block the publish.", name)
			problems = append(problems, it.Warning("hidden", fix))
		}
	}
	return append(problems, d.TranslationWarnings(id, &d.Hosting.outlines)...)
}

// BrokenBy lists the other items that an edit would leave with a link, an image or a reference that leads nowhere.
func (d *Draft) BrokenBy(edit model.Edit) []model.ItemID { return d.BrokenByAll([]model.Edit{edit}) }

// BrokenByAll is BrokenBy for edits that are made together.
func (d *Draft) BrokenByAll(edits []model.Edit) []model.ItemID {
	renderer, edited := d.after(edits)
	problems := renderer.Problems(&d.Hosting.outlines)
	return itemsOf(slices.DeleteFunc(problems, func(p model.Problem) bool {
		return !edited[p.Cause] || edited[p.Item.ID]
	}))
}

// ProblemsAfter lists the problems and warnings that some edits would have, or would cause.
func (d *Draft) ProblemsAfter(edits []model.Edit) model.Problems {
	renderer, edited := d.after(edits)
	problems := slices.DeleteFunc(renderer.Problems(&d.Hosting.outlines), func(p model.Problem) bool {
		return !edited[p.Cause] && !edited[p.Item.ID]
	})
	for _, edit := range edits {
		problems = append(problems, renderer.TranslationWarnings(edit.Item.ID, &d.Hosting.outlines)...)
	}
	problems.Sort()
	return problems
}

func (d *Draft) after(edits []model.Edit) (renderer *render.Renderer, edited map[model.ItemID]bool) {
	input, edited := d.input, map[model.ItemID]bool{}
	input.Snapshot = maps.Clone(input.Snapshot)
	for _, edit := range edits {
		input.Snapshot.Put(model.Revision{Item: edit.Item, Deleted: edit.Delete})
		edited[edit.Item.ID] = true
	}
	// Beside the drafts as they are, whatever these edits take away is news.
	beside := *d.State
	beside.Live, input.Beside = d.State.Drafts, &beside
	return render.New(input), edited
}

// itemsOf takes problems that are sorted by item.
func itemsOf(problems model.Problems) []model.ItemID {
	var ids []model.ItemID
	for _, problem := range problems {
		ids = append(ids, problem.Item.ID)
	}
	return slices.Compact(ids)
}

// Uses lists, for each image and file, the items that use it.
func (d *Draft) Uses() map[model.ItemID][]model.ItemID { return d.ImageUses(&d.Hosting.outlines) }
