package transfer

import (
	"cmp"
	"context"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// siteDocument is a document of another site's API that holds one kind.
type siteDocument struct {
	kind model.Kind
	// requiredKey tells the document from any other JSON that a site may answer with.
	requiredKey string
}

var siteDocuments = []siteDocument{
	{model.KindCompany, "legalName"},
	{model.KindService, "services"},
	{model.KindContact, "channels"},
}

// PlanSite works out what moving in from another site would change. It reads the company, the
// services and the contact details from that site's /api/v1, and keeps whatever those documents
// do not carry. Its notes list what is left to translate.
func PlanSite(ctx context.Context, baseURL string, drafts model.Snapshot) (Plan, error) {
	api, err := newAPIClient(baseURL)
	if err != nil {
		return Plan{}, err
	}
	im := &importer{planner: newPlanner(drafts), keepAbsent: true}
	for _, document := range siteDocuments {
		address := api.address(contentKey(document.kind))
		root, notes, err := api.get(ctx, address)
		if err == nil {
			err = im.document(document.kind, root, document.requiredKey)
		}
		if err != nil {
			return Plan{}, model.Say("%s: %v", address, model.MessageOf(err))
		}
		for _, note := range notes {
			im.note(model.Say("%s: %v", address, note))
		}
	}
	for _, text := range Texts(im.result) {
		im.noteIfNeeded(text)
	}
	return im.plan(), nil
}

// document reads one API document. Its keys are those of the content file.
func (im *importer) document(kind model.Kind, root *jsontree.Node, requiredKey string) error {
	required := root.Child(requiredKey)
	if required == nil {
		return model.Say("This is not the document that the API describes: it has no %q. Check the site's address.", requiredKey)
	}
	if !kind.Many() {
		it := im.result.Item(kind.ID()).Clone()
		asContent(it, root)
		return im.item(it, root)
	}
	for _, node := range required.Children {
		if node.Child(handleKey(kind)) == nil {
			return node.At(model.Say("This service has no id."))
		}
		asContent(model.NewItem(kind.ID()), node)
	}
	items, err := im.admit(kind, required)
	if err := cmp.Or(err, im.checkCounts()); err != nil {
		return err
	}
	return im.many(kind, items, required)
}

// asContent reshapes an API document into an item of a content file: it drops what is no
// field, and marks prose that comes in one language as English.
func asContent(it model.Item, node *jsontree.Node) {
	english := func(prose *jsontree.Node) {
		if prose != nil && prose.Kind != jsontree.Object && prose.Kind != jsontree.Null {
			prose.Nest(string(model.English))
		}
	}
	fields := contentFields(it)
	for _, field := range fields {
		switch child := node.Find(field.Key); {
		case child == nil:
		case field.Localised, field.Type == model.List && IsListPerLanguage(field):
			english(child)
			child.KeepKeys(string(model.English), string(model.Polish))
		case field.Type == model.List:
			for _, entry := range child.Children {
				for _, column := range field.Entry {
					if column.Localised {
						english(entry.Find(column.Key))
					}
				}
				entry.KeepKeys(entryKeys(field)...)
			}
		}
	}
	node.KeepKeys(itemKeys(it, fields)...)
}

func (im *importer) noteIfNeeded(text Text) {
	if !slices.ContainsFunc(siteDocuments, func(d siteDocument) bool { return d.kind == text.Item.Kind() }) {
		return
	}
	for _, lang := range model.Languages() {
		switch text.Status(lang) {
		case model.Missing:
			im.note(model.Say("Left to translate: %s (%v).", text.Key, lang.Name()))
		case model.Stale:
			im.note(model.Say("Left to bring up to date: %s (%v).", text.Key, lang.Name()))
		}
	}
}
