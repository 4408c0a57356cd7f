package hugo

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// isUnderHidden is true of a folder in a section that the public could not see in some language.
func (r *reader) isUnderHidden(folder string) bool {
	for ; folder != "/"; folder = path.Dir(folder) {
		if slices.ContainsFunc(r.folders[folder], func(p *page) bool { return !p.entry.Hidden.IsZero() }) {
			return true
		}
	}
	return false
}

// addResource gives a file the address that it has beside each page that it came with.
func (r *reader) addResource(each resource) {
	file := r.tree.File(each.name)
	folder := cmp.Or(r.bundleOf(path.Dir(each.within)), path.Dir(each.within))
	for _, owner := range r.folders[folder] {
		if each.language != nil && each.language != owner.language {
			continue
		}
		// A draft's address may have its title in it.
		file.Owners = append(file.Owners, owner.entry.Key)
		if owner.entry.Hidden.IsZero() {
			base := strings.TrimSuffix(owner.entry.Addresses[0], ".html")
			inFolder := strings.TrimPrefix(each.within, strings.TrimSuffix(folder, "/"))
			file.Addresses = append(file.Addresses, path.Join(base, inFolder))
		}
	}
	if len(file.Owners) == 0 {
		file.Addresses = []string{r.site.Address(cmp.Or(each.language, r.languages[r.main]).prefix, each.within)}
	}
	file.Public = !r.plain && !r.ignores(each.name) && !r.isUnderHidden(path.Dir(each.within))
	r.site.Files = append(r.site.Files, file)
}

// staticMounts lists the folders whose files are served as they are, and then that of the theme's raw material.
func (r *reader) staticMounts() []mount {
	var mounts []mount
	for _, each := range r.config.Tables("module.mounts") {
		if target, isStatic := strings.CutPrefix(each.Text("target"), "static"); isStatic {
			mounts = append(mounts, mount{folder: path.Clean(each.Text("source")), target: target})
		}
	}
	for _, folder := range r.config.Texts("staticdir") {
		mounts = append(mounts, mount{folder: path.Clean(folder)})
	}
	if r.config.At("staticdir") == nil {
		mounts = append(mounts, mount{folder: "static"})
	}
	return append(mounts, mount{folder: path.Clean(cmp.Or(r.config.Text("assetdir"), "assets"))})
}

func (r *reader) readStatic() {
	mounts := r.staticMounts()
	for _, name := range r.tree.Names() {
		at := slices.IndexFunc(mounts, func(m mount) bool { return strings.HasPrefix(name, m.folder+"/") })
		if at < 0 {
			continue
		}
		within := strings.TrimPrefix(name, mounts[at].folder+"/")
		if within == source.RedirectsFile {
			r.site.ReadRedirects(r.tree, name)
			continue
		}
		file := r.tree.File(name)
		file.Addresses = []string{r.site.Address(mounts[at].target, within)}
		file.OnlyIfUsed = at == len(mounts)-1
		file.Public = !file.OnlyIfUsed && !r.ignores(name)
		r.site.Files = append(r.site.Files, file)
	}
}
