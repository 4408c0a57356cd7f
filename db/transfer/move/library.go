package move

import (
	"bytes"
	"errors"
	"path"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db/library"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
)

// workers read or fetch files side by side, each holding one. They take turns with pictures, which can need 200 MB.
const workers = 2

// bringFiles puts the old site's images and files into the library. Their bytes wait on disk.
func (p *planner) bringFiles() error {
	assets := p.findAssets()
	var (
		group errgroup.Group
		mu    sync.Mutex
		done  int
	)
	group.SetLimit(workers)
	for _, a := range assets {
		was := p.memory.claim([]string{a.key()}, nil)
		group.Go(func() error {
			if err := p.ctx.Err(); err != nil {
				return err
			}
			stored := p.prepare(a, was)
			mu.Lock()
			defer mu.Unlock()
			done++
			return errors.Join(p.keep(stored), p.report(model.Say("Preparing images and files"), done, len(assets)))
		})
	}
	if err := group.Wait(); err != nil {
		if p.ctx.Err() == nil { // The disk has failed, so some have no bytes.
			clear(p.prepared)
		}
		return err
	}
	private := p.privateText()
	for _, a := range assets {
		if a.fault.IsZero() {
			p.name(a)
			p.offerBytes(a.item)
			p.describe(a, private)
			moved := model.MovedItem{Keys: []string{a.key()}, Item: a.item, Checksum: a.checksum}
			if err := p.settle(moved, a.Path); err != nil {
				return err
			}
		}
		p.noteAsset(a)
	}
	return nil
}

// prepare gives an asset its item or its fault, and returns the bytes to store.
func (p *planner) prepare(a *asset, was *model.MovedItem) map[string][]byte {
	if was != nil {
		a.item, a.checksum = withOnlyItsFile(was.Item), was.Checksum
		if p.deletedHere(was.Item.ID) {
			a.fault = model.Say("It was deleted here.")
			return nil
		}
		if replacedHere := p.Drafts[was.Item.ID].Item.StoredHash() != was.Item.StoredHash(); replacedHere || a.Fixed {
			return nil
		}
	}
	data, err := a.Read()
	if was != nil && (err != nil || picture.Hash(data) == was.Checksum) {
		return nil
	}
	p.decoding.Lock()
	defer p.decoding.Unlock()
	var prepared library.Prepared
	switch ending := strings.ToLower(path.Ext(a.Path)); {
	case err != nil:
	case ending == ".html" || ending == ".htm" || ending == ".php":
		err = model.Say("It is a web page of its own, which the library does not take. Copy its words into a page, and add a redirect.")
	case was != nil:
		prepared, err = library.Replace(a.item, data)
	default:
		prepared, err = p.prepareNew(a.name(), data)
	}
	if err == nil {
		a.item, a.checksum = prepared.Item, picture.Hash(data)
		return prepared.Bytes
	}
	if was == nil { // Otherwise the earlier one stays.
		a.fault = model.MessageOf(err)
	}
	return nil
}

// prepareNew does a picture once, however often staff change their choices.
func (p *planner) prepareNew(name string, data []byte) (library.Prepared, error) {
	key := name + picture.Hash(data)
	if earlier, found := p.prepared[key]; found {
		it := earlier.Clone()
		it.ID = model.NewItemID(it.Kind())
		return library.Prepared{Item: it}, nil
	}
	prepared, err := library.New(name, data, nil)
	if err == nil {
		p.prepared[key] = prepared.Item.Clone()
	}
	return prepared, err
}

// withOnlyItsFile leaves out what describe works out again.
func withOnlyItsFile(it model.Item) model.Item {
	it = it.Clone()
	for _, field := range []string{"always", "alt.en", "alt.pl"} {
		delete(it.Values, field)
	}
	return it
}

func (p *planner) keep(stored map[string][]byte) (err error) {
	for hash, data := range stored {
		if p.spooled[hash] != nil {
			continue
		}
		p.spooled[hash], err = p.spool.Add(bytes.NewReader(data))
		if err != nil {
			delete(p.spooled, hash)
			return err
		}
	}
	return nil
}

// offerBytes gives the batch those of an item that the store does not have yet.
func (p *planner) offerBytes(it model.Item) {
	hashes := []string{it.StoredHash()}
	if it.Kind() == model.KindImage {
		for _, size := range model.ReadImage(it).Files {
			hashes = append(hashes, size.Hash)
		}
	}
	for _, hash := range hashes {
		if p.spooled[hash] != nil {
			p.plan.Batch.Spooled[hash] = p.spooled[hash]
		}
	}
}

// name tells the cover.png of one folder from that of another.
func (p *planner) name(a *asset) {
	if p.memory.byID[a.item.ID] != nil {
		return
	}
	kind, stem, ending := a.item.Kind(), a.item.Handle(), ""
	if kind == model.KindFile {
		ending = path.Ext(stem)
		stem = strings.TrimSuffix(stem, ending)
	}
	if folder := path.Base(path.Dir(a.Path)); p.handlesOf(kind)[strings.ToLower(stem+ending)] && folder != "." {
		if longer := model.Slugify(folder) + "-" + stem; kind.CheckHandle(longer + "-1000" + ending).IsZero() {
			stem = longer
		}
	}
	a.item.Values["name"] = p.freeHandle(kind, stem, ending)
}
