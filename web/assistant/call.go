package assistant

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

// call is one use of a tool, with the drafts as they were when it began.
type call struct {
	*Desk
	ctx   context.Context
	actor model.Actor
	draft *publish.Draft
	state *model.State
	keys  map[model.ItemID]string
}

func (d *Desk) begin(ctx context.Context, identify Identify) (*call, error) {
	actor, err := identify(ctx)
	if err != nil {
		return nil, err
	}
	c := &call{Desk: d, ctx: ctx, actor: actor}
	return c, c.readDrafts()
}

func (c *call) readDrafts() error {
	draft, err := c.Publisher.Draft(c.ctx)
	if err != nil {
		return err
	}
	c.draft, c.state, c.keys = draft, draft.State, draft.State.Keys()
	return nil
}

// advice is a refusal in words for an assistant, which name the tools. No screen shows it, so it is not translated.
type advice string

func (a advice) Error() string { return string(a) }

func advise(format string, args ...any) error { return advice(fmt.Sprintf(format, args...)) }

func (c *call) mayChange(id model.ItemID) bool { return c.actor.MayChange(id.Kind()) == nil }

// item finds a draft by its key.
func (c *call) item(key string) (model.Item, error) {
	key = strings.TrimSpace(key)
	var alike []string
	for id, own := range c.keys {
		if own != key {
			_, handle, _ := strings.Cut(own, ".")
			if strings.EqualFold(own, key) || strings.EqualFold(handle, key) && key != "" {
				alike = append(alike, own)
			}
			continue
		}
		if c.state.Bin[id] != 0 {
			return model.Item{}, advise("%s is in the bin. Only a person can restore it.", key)
		}
		return c.state.Drafts.Item(id), c.actor.MayChange(id.Kind())
	}
	if len(alike) > 0 {
		slices.Sort(alike)
		return model.Item{}, advise("There is no item %q. Did you mean %s?", key, strings.Join(alike, " or "))
	}
	return model.Item{}, advise("There is no item %q. A key is a kind and an id, such as page.about, or a kind alone, such as company. Call find_items to see the keys.", key)
}

// itemAt is item for a change, which must have been worked out from the draft as it is.
func (c *call) itemAt(key string, version model.RevisionID) (model.Item, error) {
	it, err := c.item(key)
	if draft := c.state.Drafts[it.ID]; err == nil && draft.ID != version {
		author := model.Author{Name: draft.Author, Via: draft.Via}
		return it, advise("Nothing was changed: %s is no longer at version %d. It was last saved by %v. Call read_item, check that your change still fits, and send it with the version from there.", key, version, author.Label())
	}
	return it, err
}

// kindNamed takes a kind's plural too, which is how the content file spells it.
func (c *call) kindNamed(name string) (model.Kind, error) {
	var names []string
	for _, kind := range c.kinds() {
		if name == string(kind) || name != "" && name == kind.Collection().Plural {
			return kind, nil
		}
		names = append(names, string(kind))
	}
	return "", advise("There is no kind %q that you can work on. Use one of: %s.", name, strings.Join(names, ", "))
}

func (c *call) kinds() []model.Kind {
	return model.KindsWhere(func(kind model.Kind) bool { return c.actor.MayChange(kind) == nil })
}

func languageNamed(name string) (model.Lang, error) {
	if lang := model.Lang(name); lang == model.English || lang == model.Polish {
		return lang, nil
	}
	return "", advise("The site has no language %q. Use en or pl.", name)
}

// paging tells of the rest of a long list.
type paging struct {
	Total int `json:"total"`
	// NextOffset is left out on the last page.
	NextOffset int `json:"nextOffset,omitzero"`
}

func pageOf[T any](rows []T, offset, size int) ([]T, paging) {
	start := min(max(offset, 0), len(rows))
	end := min(start+size, len(rows))
	page := paging{Total: len(rows)}
	if end < len(rows) {
		page.NextOffset = end
	}
	return append([]T{}, rows[start:end]...), page
}
