package assistant

import (
	"encoding/base64"
	"fmt"

	"github.com/imprint-cms/imprint/db/library"
	"github.com/imprint-cms/imprint/db/model"
)

var addFileTool = tool{
	name: "add_file", title: "Add an image or a file", writes: true,
	description: "Puts a picture (up to 10 MB), or a PDF, text, archive, office document or video (up to 50 MB), into the library. " +
		"It is attached to nothing yet: put the Markdown from the answer into a body, in each language. It is published only with something that uses it, and shares that item's embargo.",
}

type addFileInput struct {
	Name   string         `json:"name" jsonschema:"The file's name with its ending, such as cve-2099-10482.pdf. It becomes part of the public address."`
	Base64 string         `json:"base64,omitempty" jsonschema:"The file's bytes in standard base64, with no data: in front."`
	Text   string         `json:"text,omitempty" jsonschema:"In place of base64, the content of a text file."`
	Fields map[string]any `json:"fields,omitempty" jsonschema:"For a picture, what it shows: {\"alt\": {\"en\": \"…\", \"pl\": \"…\"}}. For any other file, {\"title\": {\"en\": \"…\", \"pl\": \"…\"}}."`
}

func (in addFileInput) content() ([]byte, error) {
	if (in.Base64 == "") == (in.Text == "") {
		return nil, advise("Nothing was added: give the content in either base64 or text. Imprint reads no path and fetches no address.")
	}
	if in.Text != "" {
		return []byte(in.Text), nil
	}
	data, err := base64.StdEncoding.DecodeString(in.Base64)
	if err != nil {
		return nil, advise("Nothing was added: base64 cannot be read (%v). Give the whole file in standard base64, with its padding and nothing in front.", err)
	}
	return data, nil
}

func (c *call) addFile(in addFileInput) (any, error) {
	data, err := in.content()
	if err != nil {
		return nil, err
	}
	c.Processing.Lock()
	defer c.Processing.Unlock()
	if err := c.readDrafts(); err != nil { // The last upload may have taken the name.
		return nil, err
	}
	prepared, err := library.New(in.Name, data, c.state.Drafts)
	if err != nil {
		return nil, model.Say("%s was not added: %v", in.Name, model.MessageOf(err))
	}
	for _, twin := range c.state.Drafts.Items(prepared.Item.Kind()) {
		if twin.StoredHash() == prepared.Item.StoredHash() {
			answer := c.describeSaved(twin)
			answer.Notes = append(answer.Notes, "The library has this already, so nothing was added. Use it under this name, and change its fields with update_item.")
			return withMarkdown(answer, twin), nil
		}
	}
	it, err := c.withFields(prepared.Item, in.Fields)
	if err != nil {
		return nil, err
	}
	answer, err := c.save(model.Created, it, prepared.Bytes)
	return withMarkdown(answer, it), err
}

func withMarkdown(answer saved, it model.Item) any {
	markdown := fmt.Sprintf("::file{name=%q}", it.Handle())
	if it.Kind() == model.KindImage || model.ReadFile(it).Embeds() {
		markdown = "![](" + it.LibraryPaths()[0] + ")"
	}
	return struct {
		saved
		Markdown string `json:"markdownForALineOfItsOwn"`
	}{answer, markdown}
}
