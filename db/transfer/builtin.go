package transfer

import (
	"bytes"
	_ "embed"
	"slices"

	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

var (
	//go:embed builtin/starter.json
	starterFile string
	//go:embed builtin/demo.json
	demoLayer string
)

// Starter is the content file that a new site can begin with: seven services, agent guidance
// and an enquiry checklist, with no fact about any company.
func Starter() []byte { return []byte(starterFile) }

// Demo is the content file of a fictional company that is ready to publish. It is the starter
// with that company's facts, pages and longer bodies laid over it.
func Demo() []byte {
	demo := mustParse(starterFile)
	overlay(demo, mustParse(demoLayer))
	var file bytes.Buffer
	if err := demo.Write(&file); err != nil {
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

// overlay merges objects by key, and arrays by their elements' ids.
func overlay(base, layer *jsontree.Node) {
	base.Text = layer.Text
	for _, child := range layer.Children {
		i := slices.IndexFunc(base.Children, func(other *jsontree.Node) bool {
			if base.Kind == jsontree.Object {
				return other.Key == child.Key
			}
			return other.Child("id") != nil && child.Child("id") != nil && other.Child("id").Text == child.Child("id").Text
		})
		if i < 0 {
			base.Children = append(base.Children, child)
		} else {
			overlay(base.Children[i], child)
		}
	}
}
