package move

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/publish/render"
)

// Request is what a plan is made from, beside the source.
type Request struct {
	Choices
	Drafts model.Snapshot
	// Moves are those that the store remembers.
	Moves []model.Move
	// Overwrite lets the old site win where a field has changed both there and here.
	Overwrite bool
	// Fetch and Progress may be nil. Progress is called by one goroutine at a time.
	Fetch    *Fetch
	Progress func(Progress)
}

// Progress is how far a plan has come with one of its steps.
type Progress struct {
	Step     model.Message
	Done, Of int
}

// Plan is what moving in would do. Store.MoveIn takes its Batch and its Move.
type Plan struct {
	Batch model.Batch
	Move  model.Move
	// Arrived counts the items that the old site gives, changed or not, and Hidden those among them that are.
	Arrived map[model.Kind]int
	Hidden  int
	// Addresses counts the old site's that will lead somewhere.
	Addresses int
	// Notes say what was assumed.
	Notes []model.Message
	// Problems would block a publish afterwards.
	// They are in what staff have written, or have yet to, such as the company's facts.
	Problems model.Problems
}

// planner works out the items that the old site wants, and merges each into the drafts.
type planner struct {
	Request
	*Source
	ctx    context.Context
	chosen Choices
	// language is that of the entries that do not say.
	language string
	memory   memory
	// result is the drafts as they will be.
	result model.Snapshot
	layout *render.Renderer

	versions []*version
	pages    []*page
	people   map[string]*person
	assets   map[*source.File]*asset
	decoding sync.Mutex
	old      oldSite
	handles  map[model.Kind]map[string]bool
	// redirects is the item for the addresses that no page or file can hold.
	redirects model.Item
	plan      Plan
}

// Plan works the move out against the drafts.
func (s *Source) Plan(ctx context.Context, request Request) (Plan, error) {
	earlier := s.Earlier(request.Moves)
	chosen, err := s.choose(earlier, request.Choices)
	if err != nil {
		return Plan{}, err
	}
	s.uploads.fetcher = nil
	if request.Fetch != nil {
		s.uploads.fetcher = newFetcher(ctx, *request.Fetch)
	}
	p := &planner{
		Request: request, Source: s, ctx: ctx, chosen: chosen, language: cmp.Or(string(chosen.Language), s.Language()),
		memory: newMemory(earlier), result: model.Snapshot{}, redirects: model.NewItem(model.KindRedirects.ID()),
		people: map[string]*person{}, assets: map[*source.File]*asset{}, handles: map[model.Kind]map[string]bool{},
	}
	maps.Copy(p.result, request.Drafts)
	batch := model.Batch{Spooled: map[string]*io.SectionReader{}}
	p.plan = Plan{Arrived: map[model.Kind]int{}, Batch: batch, Move: model.Move{
		Site: earlier.Site, Generator: s.site.Generator, Host: s.host(), Title: s.site.Title,
		As: chosen.As, Language: chosen.Language, ToDos: slices.Clone(s.site.ToDos),
	}}
	steps := []func() error{
		p.convert, p.pair, p.identify, p.place, p.bringFiles, p.relink, p.keepAddresses, p.addMenus,
		p.finish,
	}
	for _, step := range steps {
		if err := cmp.Or(step(), ctx.Err()); err != nil {
			return Plan{}, err
		}
	}
	return p.plan, nil
}

// report also says whether to go on.
func (p *planner) report(step model.Message, done, of int) error {
	if p.Progress != nil {
		p.Progress(Progress{step, done, of})
	}
	return p.ctx.Err()
}

func (p *planner) toDo(toDo model.ToDo) { p.plan.Move.ToDos = append(p.plan.Move.ToDos, toDo) }

// render lays the result out. Nothing that is asked of it depends on the site's address.
func (p *planner) render() *render.Renderer {
	return render.New(render.Input{Snapshot: p.result, BaseURL: "https://moved.invalid", Now: p.now})
}

func (p *planner) finish() error {
	for _, page := range p.pages {
		if err := p.settlePage(page); err != nil {
			return err
		}
	}
	p.noteDetails()
	p.noteWhatIsGone()
	for _, it := range p.result.All() {
		if draft, exists := p.Drafts[it.ID]; !it.Equal(draft.Item) || !exists && !it.ID.Fixed() {
			p.plan.Batch.Edits = append(p.plan.Batch.Edits, model.Edit{From: draft.ID, Item: it})
		}
	}
	for _, it := range p.Drafts.All() {
		if _, kept := p.result[it.ID]; !kept && !it.ID.Fixed() {
			p.plan.Batch.Edits = append(p.plan.Batch.Edits, model.Edit{
				From: p.Drafts[it.ID].ID, Item: it, Delete: true,
			})
		}
	}
	p.plan.Move.ToDos = inOrder(p.plan.Move.ToDos)
	if err := p.report(model.Say("Checking the result"), 0, 0); err != nil {
		return err
	}
	p.plan.Problems = slices.DeleteFunc(p.render().Problems(&render.Outlines{}), func(problem model.Problem) bool {
		return problem.Warning
	})
	return nil
}

// inOrder sorts by topic, file and line, and says each thing once.
func inOrder(toDos []model.ToDo) []model.ToDo {
	topics := model.Topics()
	slices.SortStableFunc(toDos, func(a, b model.ToDo) int {
		return cmp.Or(
			slices.Index(topics, a.Topic)-slices.Index(topics, b.Topic),
			cmp.Compare(a.File, b.File),
			a.Line-b.Line,
		)
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(toDos, func(toDo model.ToDo) bool {
		key := toDo.Key()
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

// Holds reports whether a plan that was made against some drafts is right for later ones. It is while the items
// that it edits are unchanged, and no item has come, gone or moved, so a colleague's typing does not void it.
func (p Plan) Holds(then, now model.Snapshot) bool {
	for _, edit := range p.Batch.Edits {
		if now[edit.Item.ID].ID != edit.From {
			return false
		}
	}
	place := func(drafts model.Snapshot, id model.ItemID) [4]string {
		it := drafts.Item(id)
		return [4]string{
			it.Handle(), it.Values["hidden"], drafts.PagePath(it, model.English),
			drafts.PagePath(it, model.Polish),
		}
	}
	return !slices.ContainsFunc(model.Differing(then, now), func(id model.ItemID) bool {
		return place(then, id) != place(now, id)
	})
}

// Plural names a kind in a count.
func Plural(kind model.Kind) model.Message {
	switch kind {
	case model.KindImage:
		return model.Say("Images")
	case model.KindFile:
		return model.Say("Files")
	}
	return model.Message{Format: kind.Collection().Label}
}

// Summary counts what arrives.
func (p Plan) Summary() model.Message {
	var counts []model.Message
	for _, kind := range model.Kinds() {
		if p.Arrived[kind] > 0 {
			counts = append(counts, model.Say("%v: %d.", Plural(kind), p.Arrived[kind]))
		}
	}
	counts = append(counts, model.Say("Hidden: %d.", p.Hidden), model.Say("Old addresses kept: %d.", p.Addresses))
	return model.Sentences(counts...)
}
