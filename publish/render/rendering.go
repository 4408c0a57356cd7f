package render

import (
	"sync/atomic"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
)

// rendering is what a release needs of a page, short of the bytes that the bucket has already.
// That of anything else, such as a feed's entry, has only a key and one form's content.
type rendering struct {
	// Key covers all that the page depends on, and Source the part of it that decides its outline.
	Key, Source digest
	Forms       []form
	// Problems leave out their item.
	Problems model.Problems

	stored atomic.Bool
}

// form is one language of a page.
type form struct {
	Lang         model.Lang
	HTML, Mirror release.Hash
	Links        []markdown.Link
	Anchors      []string

	// content is the page's own part of its mirror, and words are those for the search index, parted by spaces.
	content, words []byte
}
