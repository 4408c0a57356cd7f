package assistant

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

var problemsTool = tool{
	name: "list_problems", title: "List problems",
	description: "Lists what would stop the drafts from being published, such as an empty required field or a broken link, with how to fix each. Warnings stop nothing, and come last. " +
		"For stale translations across the site, call list_translations.",
}

type problemsInput struct {
	Key    string `json:"key,omitempty" jsonschema:"Only this item's."`
	Offset int    `json:"offset,omitempty" jsonschema:"The nextOffset of the previous answer."`
}

// problem is a problem or a warning, as a program gets it.
type problem struct {
	Key string `json:"key"`
	// Field is a slot's path. It is left out if the whole item is wrong.
	Field   string `json:"field,omitempty"`
	Label   string `json:"label"`
	Message string `json:"message"`
	Excerpt string `json:"excerpt,omitempty"`
	Warning bool   `json:"warning"`
}

// describeProblems puts the problems before the warnings. An item that keys lacks goes by its own.
func describeProblems(problems model.Problems, keys map[model.ItemID]string) []problem {
	described := []problem{}
	for _, p := range slices.Concat(problems.Blocking(), problems.Warnings()) {
		key, known := keys[p.Item.ID]
		if !known {
			key = p.Item.Key()
		}
		described = append(described, problem{
			Key:     key,
			Field:   p.Path,
			Label:   p.Field().Error(),
			Message: p.Fix.Error(),
			Excerpt: p.Excerpt,
			Warning: p.Warning,
		})
	}
	return described
}

func (c *call) problemsOf(id model.ItemID) []problem {
	return describeProblems(c.draft.ProblemsOf(id), c.keys)
}

func (c *call) listProblems(in problemsInput) (any, error) {
	var problems []problem
	stale := 0
	if in.Key == "" {
		isLocked := func(p model.Problem) bool { return !c.mayChange(p.Item.ID) }
		own := slices.DeleteFunc(slices.Clone(c.draft.Problems()), isLocked)
		problems = describeProblems(own, c.keys)
		for _, item := range c.toTranslate(model.Languages(), []model.Translation{model.Stale}) {
			stale += len(item.Texts)
		}
	} else {
		it, err := c.item(in.Key)
		if err != nil {
			return nil, err
		}
		problems = c.problemsOf(it.ID)
	}
	problems, page := pageOf(problems, in.Offset, 100)
	return struct {
		paging
		Problems []problem `json:"problems"`
		// Without a key, the list has none of these.
		Stale int `json:"staleTextsInListTranslations,omitzero"`
	}{page, problems, stale}, nil
}
