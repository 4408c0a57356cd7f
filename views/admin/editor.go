package admin

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"github.com/imprint-cms/imprint/db/model"
)

// The fields of an item's form that are not slots.
const (
	// BaseField is the revision that the form first showed.
	BaseField = "_base"
	// AckedField is the whole form as it was at its last acknowledged autosave.
	AckedField = "_acked"
	// DoField is the button that was pressed: a verb, then its arguments.
	DoField = "_do"
	// BackField is where to go after saving, if not back to the form.
	BackField = "_back"
	// FormField is the form's id, which also says whom it was shown to.
	FormField = "_form"
	// SeenField is the last revision that the form held all of.
	SeenField = "_seen"
	// ResentField marks a save that may have arrived before.
	ResentField = "_resent"
	// ZoneField is the time zone that the form shows its times in.
	ZoneField = "_zone"
	// DecidesField is the id and the version of the kept text that the form was opened from.
	DecidesField = "_decides"
)

// EditorScreen is an item's form.
type EditorScreen struct {
	// Item is what the form shows: the draft, or text that could not be saved yet.
	Item model.Item
	// Saved is the draft.
	Saved    model.Revision
	Base     model.RevisionID
	Acked    string
	Unsaved  bool
	Problems model.Problems
	// ToDos counts what moving in has left to do in it.
	ToDos int
	// FixedID is set on a service whose id has been published.
	FixedID bool
	// Standards are suggested for a service, Tags for an article or a block, and Uses shown for an image or a file.
	Standards, Tags []string
	Uses            []model.ItemID
	// Addresses are where the item is on the live site.
	Addresses  []string
	FormByMail bool
	// Seen is the last revision that the form held all of, and Unseen a later save that it lacks.
	Seen   model.RevisionID
	Unseen model.HistoryEntry
	// Others are the colleagues who have the item open.
	Others []string
	// Comments are the open ones, and Shares the links that work.
	Comments model.Comments
	Requests []model.ReviewRequest
	Shares   []model.Share
	// Appearance makes the settings' form that of the Appearance screen.
	Appearance bool
}

// Behind reports whether the draft has changed underneath the form.
func (e EditorScreen) Behind() bool { return e.Unseen.Revision != 0 }

// StandingRegions are the parts of the screen that a colleague can change, by name.
func (e EditorScreen) StandingRegions() map[string]templ.Component {
	regions := map[string]templ.Component{"publish": PublishButton(), "status": statusCard(e), "company": company(e)}
	for _, comment := range e.Comments {
		if slot, found := e.Item.Slot(comment.Path); found {
			regions[noteRegion(e.Item.ID, slot.Path)] = editorNotes(e, slot)
		}
	}
	return regions
}

// Regions are the parts of the screen that a save can change, by name.
func (e EditorScreen) Regions() map[string]templ.Component {
	regions := e.StandingRegions()
	regions["title"] = itemTitle(e.Saved.Item.ID)
	regions["summary"] = problemSummary(e.Problems)
	regions["decision"] = keptDecision()
	regions["layout"] = homeLayoutOffer(e.Saved.Item)
	for slot := range e.Item.Slots() {
		if len(e.Problems.At(slot.Path)) > 0 || ratingIn(e.Saved.Item, slot) != nil {
			regions[noteRegion(e.Item.ID, slot.Path)] = editorNotes(e, slot)
		}
	}
	return regions
}

func noteRegion(id model.ItemID, path string) string { return "notes-" + string(id) + "-" + path }

func revisionValue(id model.RevisionID) string { return strconv.FormatInt(int64(id), 10) }

type section struct {
	title  string
	fields []*model.Field
}

// sections holds the fields that are not written beside a body.
func (e EditorScreen) sections() []section {
	var sections []section
	fields, written := e.Item.Fields(), e.writtenFields()
	for i := range fields {
		if !e.shows(&fields[i]) {
			continue
		}
		if len(sections) == 0 || fields[i].Section != "" {
			sections = append(sections, section{title: fields[i].Section})
		}
		if !slices.ContainsFunc(written, func(field *model.Field) bool { return field.Key == fields[i].Key }) {
			last := &sections[len(sections)-1]
			last.fields = append(last.fields, &fields[i])
		}
	}
	return slices.DeleteFunc(sections, func(each section) bool { return len(each.fields) == 0 })
}

// controlAttributes are what every kind of control has, and what an input of the slot's type adds.
func controlAttributes(ctx context.Context, e EditorScreen, slot model.Slot) templ.Attributes {
	attributes := templ.Attributes{
		"id":               FieldID(slot.Path),
		"name":             slot.Path,
		"aria-describedby": noteRegion(e.Item.ID, slot.Path),
	}
	if slot.Lang != "" || slot.List != nil {
		attributes["aria-label"] = say(ctx, slot.Label())
	}
	if slot.Lang != "" {
		attributes["lang"] = string(slot.Lang)
	}
	if len(e.Problems.At(slot.Path).Blocking()) > 0 {
		attributes["aria-invalid"] = "true"
	}
	if !slot.Field.IsProse() {
		attributes["spellcheck"] = "false"
	}
	// Input modes, not input types: a browser's own checks would block saving a draft.
	if mode, has := inputModes[slot.Field.Type]; has {
		attributes["inputmode"] = mode
	}
	switch {
	case slot.Path == "id" && e.FixedID:
		attributes["readonly"] = true
	case slot.Field.Type == model.Slug && slot.Lang != "":
		attributes["placeholder"] = model.Slugify(e.Item.Get("title." + string(slot.Lang)))
	case slot.Field.Type == model.Date && isDateOrEmpty(e.Item.Value(slot)):
		attributes["type"] = "date" // It would show a wrong one as empty, and lose it.
	case slot.Field.Type == model.Tag:
		attributes["list"] = "tags-in-use"
	case examples[slot.Field.Type] != "":
		attributes["placeholder"] = examples[slot.Field.Type]
	case slot.Field.Type == model.CrawlerToken:
		attributes["list"] = "crawlers"
	case slot.List != nil && slot.List.Key == "standards":
		attributes["list"] = "standards-in-use"
	}
	return attributes
}

var inputModes = map[model.Type]string{
	model.Email: "email", model.URL: "url", model.Phone: "tel", model.Number: "numeric",
}

var examples = map[model.Type]string{
	model.Moment: "2030-06-30 09:00", model.CVE: "CVE-…", model.CWE: "CWE-…", model.CVSS: "CVSS:3.1/…",
}

func isDateOrEmpty(value string) bool {
	_, err := time.Parse(time.DateOnly, value)
	return value == "" || err == nil
}

func ratingIn(it model.Item, slot model.Slot) *model.Rating {
	if slot.Field.Type != model.CVSS {
		return nil
	}
	return model.Rate(it.Value(slot))
}

func severity(ctx context.Context, rating *model.Rating) string {
	names := []string{t(ctx, "No impact"), t(ctx, "Low"), t(ctx, "Medium"), t(ctx, "High"), t(ctx, "Critical")}
	return names[slices.Index(model.Severities(), rating.Severity)] + " " + rating.Points()
}

// place is the screen's title, and the entry of the menu that it stands under.
func (e EditorScreen) place(ctx context.Context) (title, section string) {
	if e.Appearance {
		return t(ctx, "Appearance"), AppearanceURL
	}
	return titleOf(ctx, e.Item), sectionOf(e.Item.ID)
}

// PreviewTab is one way of previewing an item.
type PreviewTab struct{ As, Label string }

func previewTabs(ctx context.Context, id model.ItemID) []PreviewTab {
	if kind := id.Kind(); kind.InLibrary() || kind == model.KindRedirects {
		return nil
	}
	if id.Kind() == model.KindGuidance { // It shows on no page.
		return []PreviewTab{{"markdown", "Markdown"}}
	}
	return []PreviewTab{
		{"page", t(ctx, "Desktop")}, {"phone", t(ctx, "Phone")}, {"json", "JSON"}, {"markdown", "Markdown"},
	}
}
