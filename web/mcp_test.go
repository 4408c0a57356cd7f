package web_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (b *browser) rpc(method, params string) answer {
	b.header.Set("Accept", "application/json, text/event-stream")
	message := fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": %q, "params": %s}`, method, params)
	return b.send(http.MethodPost, "/mcp", "application/json", strings.NewReader(message))
}

// tool gives a tool's text as the body, and its refusal as status 422.
func (b *browser) tool(name, arguments string, values ...any) answer {
	b.Helper()
	got := b.rpc("tools/call", fmt.Sprintf(`{"name": %q, "arguments": %s}`, name, fmt.Sprintf(arguments, values...))).wantStatus(http.StatusOK)
	var reply struct {
		Result struct {
			IsError bool
			Content []struct{ Text string }
		}
	}
	if err := json.Unmarshal([]byte(got.body), &reply); err != nil || len(reply.Result.Content) != 1 {
		b.Fatalf("%s answers %s", name, got.body)
	}
	got.request, got.body = name, reply.Result.Content[0].Text
	if reply.Result.IsError {
		got.status = http.StatusUnprocessableEntity
	}
	return got
}

func (a answer) wantAdvice(words string) {
	a.t.Helper()
	a.wantRefusal(http.StatusUnprocessableEntity, words)
}

func TestAnAssistantChangesOnlyWhatItNamesAndOnlyWhatItHasSeen(t *testing.T) {
	app, _, editor := twoPeople(t)
	program := editor.withToken("Helper")
	editor.save("about", "body.en", "One cat. Two cats. One <dog>.")
	version := program.tool("read_item", `{"key": "page.about"}`).wantText("One <dog>").find(`"version":(\d+)`)
	replace := func(old string) answer {
		return program.tool("replace_passage", `{"key": "page.about", "version": %s, "field": "body.en", "old": %q, "new": "No"}`, version, old)
	}
	replace("One").wantAdvice("more than once")
	replace("Three").wantAdvice("does not have that passage")
	replace("").wantAdvice("old is empty")
	replace("Two").wantText(`"changedFields":["body.en"]`).wantText(`"readiness":"held"`)
	replace("cat.").wantAdvice("editor@example.com through “Helper”. Call read_item")
	app.wantDraft("about", "body.en", "One cat. No cats. One <dog>.")

	update := func(rest string) answer {
		return program.tool("update_item", `{"key": "service.consulting", "version": %d, %s}`, app.draft("consulting").ID, rest)
	}
	before := app.draft("consulting").Item
	entry := "deliverables." + before.Entries("deliverables")[1] + ".pl"
	update(`"fields": {"terms.retest": {"en": "Yes", "pl": "Tak"}, "terms": {"priceFrom": 900}, "` + entry + `": "Raport"}`).wantStatus(http.StatusOK)
	if changed := model.Diff(before, app.draft("consulting").Item); len(changed) != 4 {
		t.Errorf("the service has changed by %v", changed)
	}
	program.tool("list_translations", `{"language": "en"}`).wantText(`"sourceNow":"Raport"`)
	update(`"fields": {"terms.priceFrom": null}, "stillCorrect": ["` + strings.TrimSuffix(entry, "pl") + `en"]`).wantText(`"changedFields":["terms.priceFrom"]`)
	program.tool("list_translations", `{"language": "en"}`).wantText(`"total":0`)

	saved := app.draft("consulting").ID
	for rest, advice := range map[string]string{
		`"fields": {"sumary": {"en": "x"}}`:                             "use one of: id, name, summary",
		`"fields": {"summary": "x"}`:                                    "Say which language",
		`"fields": {"summary.de": "x"}`:                                 "use one of: en, pl",
		`"fields": {"name.en": "x", "image": "nothing"}`:                `There is no "nothing" to refer to`,
		`"fields": {"deliverables": {"pl": ["Jeden"]}}`:                 "give both languages",
		`"fields": {"id": "web-pentest"}`:                               "service.web-pentest already",
		`"fields": {"name.en": "` + strings.Repeat("long ", 500) + `"}`: "Shorten it",
		`"stillCorrect": ["summary"]`:                                   "summary.pl",
		`"fields": {}`:                                                  "give fields",
	} {
		update(rest).wantAdvice(advice)
	}
	if app.draft("consulting").ID != saved {
		t.Error("a refusal saved something")
	}
}

func TestAnAssistantDraftsAndHearsBackFromItsReviewer(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	program := editor.withToken("Helper")
	upload := fmt.Sprintf(`{"name": "Shot 1.png", "base64": %q, "fields": {"alt.en": "A screen"}}`, base64.StdEncoding.EncodeToString([]byte(picture(t, 30))))
	program.tool("add_file", "%s", upload).wantText("![](/images/shot-1)")
	program.tool("add_file", "%s", upload).wantText("has this already").wantText(`"key":"image.shot-1"`)
	program.tool("add_file", `{"name": "a.pdf", "base64": "data:application/pdf;base64,AA=="}`).wantAdvice("nothing in front")
	program.tool("add_file", `{"name": "/etc/passwd"}`).wantAdvice("reads no path")

	const post = `{"kind": "post", "fields": {"title": {"en": "News"}, "services": ["service.consulting"], "body": {"en": "![](/images/shot-1) [a](/en/none/)"}}}`
	program.tool("create_item", post).wantText(`"key":"post.news"`).wantText("leads to no published page")
	program.tool("create_item", post).wantAdvice("post.news exists already")
	program.tool("create_item", `{"kind": "post", "fields": {}}`).wantAdvice(`needs "title"`)
	program.tool("list_problems", `{}`).wantText(`"key":"post.news","field":"body.en"`)
	program.tool("find_items", `{"unpublished": true}`).wantText(`"total":2`).wantText("/en/blog/news/")
	program.tool("preview_item", `{"key": "post.news"}`).wantText("# News").wantText("![A screen]")
	program.tool("read_item", `{"key": "news"}`).wantAdvice("Did you mean post.news?")

	program.tool("ask_for_review", `{"key": "post.news", "reviewer": "nobody"}`).wantAdvice("publisher@example.com")
	program.tool("ask_for_review", `{"key": "page.about"}`).wantAdvice("nothing to review")
	program.tool("ask_for_review", `{"key": "post.news", "reviewer": "Publisher@example.com"}`).wantText(`"togetherWith":["image.shot-1"]`)
	publisher.open("/").wantText("Asked by editor@example.com through “Helper”")
	publisher.act("news", "comments", admin.OnField, "body.en", admin.CommentField, "Dead link")
	publisher.submit(publisher.reviewOf("news").button("Ask for changes"))
	program.tool("read_item", `{"key": "post.news"}`).wantText(`"field":"body.en","text":"Dead link"`).wantText(`"verdict":"asks for changes"`)

	program.tool("replace_passage", `{"key": "post.news", "version": %d, "field": "body.en", "old": "[a](/en/none/)", "new": ""}`, app.draft("news").ID).wantText(`"problems":[]`)
	publisher.approve("news")
	publisher.publishReady()
	app.get("/en/blog/news/").wantText("A screen")
}

func TestAnAdminsTokenIsAnEditorsAndEveryKindIsDescribed(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	program := app.signIn(model.Admin).withToken("Helper")
	for _, kind := range model.Kinds() {
		described := program.tool("describe_kind", `{"kind": %q}`, kind)
		if kind.Role() != model.Editor {
			described.wantAdvice("that you can work on")
			program.tool("update_item", `{"key": %q, "version": %d, "fields": {"x": 1}}`, kind, app.state().Head(kind.ID())).wantAdvice("Only an admin")
			continue
		}
		for _, field := range kind.Fields() {
			described.want(field.Managed || strings.Contains(described.body, "`"+field.Key+"`"), "the field %s", field.Key)
		}
	}
	// What is read can be sent back, and is then no change.
	written := app.watch()
	for id, key := range app.state().Keys() {
		var item struct {
			Version int
			Fields  json.RawMessage
		}
		if got := program.tool("read_item", `{"key": %q}`, key); id.Kind().Role() == model.Editor {
			app.ok(json.Unmarshal([]byte(got.body), &item))
			if string(item.Fields) != "{}" {
				program.tool("update_item", `{"key": %q, "version": %d, "fields": %s}`, key, item.Version, item.Fields).wantText(`"changedFields":[]`)
			}
		}
	}
	if written() {
		t.Error("sending an item back as it was wrote something")
	}
}
