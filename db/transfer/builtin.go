package transfer

import (
	"bytes"
	"embed"
	"encoding/base64"
	"slices"

	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

var (
	//go:embed builtin/starter.json
	starterFile string
	//go:embed builtin/demo.json
	demoLayer string
	//go:embed builtin/evidence.json
	evidenceLayer string
	//go:embed builtin/layout.json
	layoutLayer string
	//go:embed builtin/library
	demoLibrary embed.FS
)

// Starter is the content file that a new site can begin with: seven services, agent guidance
// and an enquiry checklist, with no fact about any company.
func Starter() []byte { return []byte(starterFile) }

// Demo is the content file of a fictional company that is ready to publish. It is the starter
// with that company's facts, pages and longer bodies laid over it.
func Demo() []byte { return overStarter(mustParse(demoLayer)) }

// FullDemo is Demo with that company's articles, people, credentials, terms, images, files and blocks.
func FullDemo() []byte {
	evidence := mustParse(evidenceLayer)
	for _, entry := range slices.Concat(evidence.Child("images").Children, evidence.Child("files").Children) {
		// Only an archive may name a file beside it, so the bytes take the name's place.
		file := entry.Child(imageFileKey)
		data, err := demoLibrary.ReadFile("builtin/library/" + file.Text)
		if err != nil {
			panic(err)
		}
		file.Key = imageDataKey
		file.Text = base64.StdEncoding.EncodeToString(data)
	}
	return overStarter(mustParse(demoLayer), evidence, mustParse(layoutLayer))
}

func overStarter(layers ...*jsontree.Node) []byte {
	content := mustParse(starterFile)
	for _, layer := range layers {
		overlay(content, layer)
	}
	var file bytes.Buffer
	if err := content.Write(&file); err != nil {
		panic(err) // Neither a parsed document nor a buffer can cause one.
	}
	return file.Bytes()
}

func mustParse(embedded string) *jsontree.Node {
	root, err := jsontree.Parse([]byte(embedded))
	if err != nil {
		panic(err)
	}
	return root
}

// overlay merges objects by key, and arrays by their elements' ids. An array that starts
// with a text, such as a menu, is replaced whole, since its order matters.
func overlay(base, layer *jsontree.Node) {
	base.Text = layer.Text
	if layer.Kind == jsontree.Array && len(layer.Children) > 0 && layer.Children[0].Kind == jsontree.String {
		base.Children = layer.Children
		return
	}
	for _, child := range layer.Children {
		i := slices.IndexFunc(base.Children, func(other *jsontree.Node) bool {
			if base.Kind == jsontree.Object {
				return other.Key == child.Key
			}
			mine, theirs := child.Child("id"), other.Child("id")
			return mine != nil && theirs != nil && mine.Text == theirs.Text
		})
		if i < 0 {
			base.Children = append(base.Children, child)
		} else {
			overlay(base.Children[i], child)
		}
	}
}
