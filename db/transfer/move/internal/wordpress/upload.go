package wordpress

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var (
	// sizeMark ends the name of a copy that WordPress has made of a picture.
	sizeMark = regexp.MustCompile(`(?i)(-e\d{13})?(-\d+x\d+|-scaled|-rotated)?(\.(jpe?g|png|gif|webp|avif))$`)
	// copyName finds those copies in an attachment's details, which are serialised for PHP.
	copyName   = regexp.MustCompile(`s:\d+:"(?:file|original_image)";s:\d+:"([^"/]+)"`)
	uploadPath = regexp.MustCompile(`(/wp-content/uploads/|/files/\d{4}/|^/\d{4}/\d\d/).*\.\w{1,5}$`)
	// guardedPath is that of what a shop sells, or a visitor has sent with a form.
	guardedPath   = regexp.MustCompile(`/(woocommerce_uploads|edd|dlm_uploads|gravity_forms|wpforms|wpcf7_uploads|formidable|_pda|private|protected)/`)
	numberPattern = regexp.MustCompile(`\b\d+\b`)
	// photon is the host from which Jetpack serves a site's pictures.
	photon = regexp.MustCompile(`^i\d\.wp\.com$`)
)

func (r *reader) addAttachment(it *item) {
	address, err := url.Parse(it.URL)
	if err != nil || address.Path == "" {
		return
	}
	file := r.newFile(address)
	file.Public = it.Status != "private" && it.Status != "trash" && !guardedPath.MatchString(address.Path)
	file.Alt = body.Words(it.meta("_wp_attachment_image_alt"))
	file.Title = body.Words(it.Title)
	if r.byID[it.Parent] != nil {
		file.Owners = []string{it.Parent}
	}
	for _, match := range copyName.FindAllStringSubmatch(it.meta("_wp_attachment_metadata"), -1) {
		file.Addresses = append(file.Addresses, address.Path[:strings.LastIndex(address.Path, "/")+1]+match[1])
	}
	// Its own page has the address of its parent in it, which may be one to keep private.
	if parent := r.byID[it.Parent]; parent == nil || r.whyHidden(parent).IsZero() {
		file.Addresses = append(file.Addresses, r.addresses(it)...)
	}
	if original := sizeMark.ReplaceAllString(address.Path, "$3"); r.uploads[original] == nil {
		r.uploads[original] = file
	}
	r.site.Files = append(r.site.Files, file)
}

// keepPrivate remembers which files something names that the public did not see, by their address or by their number.
func (r *reader) keepPrivate(it *item) {
	texts := []string{it.text(false).text}
	for _, each := range it.Meta {
		texts = append(texts, each.Value)
	}
	for _, text := range texts {
		for _, id := range numberPattern.FindAllString(text, -1) {
			if named := r.byID[id]; named != nil && named.Type == "attachment" {
				r.site.PrivateTexts = append(r.site.PrivateTexts, named.URL)
			}
		}
	}
	r.site.PrivateTexts = append(r.site.PrivateTexts, texts...)
}

func (r *reader) newFile(address *url.URL) *source.File {
	r.noteHost(address)
	file := &source.File{Path: strings.TrimPrefix(address.Path, "/"), Addresses: []string{address.Path}}
	file.Read, file.Fixed = r.media(&r.site.URL, address)
	r.uploads[address.Path] = file
	return file
}

// upload finds the attachment that an address is a copy of, and takes an upload that the export does not list.
func (r *reader) upload(address *url.URL) *source.File {
	if photon.MatchString(address.Host) {
		host, within, _ := strings.Cut(strings.TrimPrefix(address.Path, "/"), "/")
		address = &url.URL{Scheme: "https", Host: host, Path: "/" + within}
	}
	file := r.uploads[address.Path]
	if file == nil {
		file = r.uploads[sizeMark.ReplaceAllString(address.Path, "$3")]
	}
	isHosted := strings.HasSuffix(address.Host, ".wordpress.com")
	switch {
	// Sites keep the addresses of a former domain, or of a CDN, in their posts.
	case file != nil && (r.site.Owns(address) || isHosted || strings.Contains(address.Path, "/uploads/")):
		if !slices.Contains(file.Addresses, address.Path) {
			file.Addresses = append(file.Addresses, address.Path)
		}
		return file
	case r.site.Owns(address) && uploadPath.MatchString(address.Path) && !strings.HasSuffix(address.Path, ".html"):
		return r.newFile(address)
	}
	return nil
}
