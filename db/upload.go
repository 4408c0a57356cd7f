package db

import (
	"context"
	"errors"
	"io"
	"maps"

	"github.com/imprint-cms/imprint/db/library"
	"github.com/imprint-cms/imprint/db/model"
)

// Upload is a file on its way into the library.
type Upload struct {
	Name string
	Open func() (io.ReadCloser, error)
}

// read stops one byte past the limit, so that the check of it fails.
func (u Upload) read() ([]byte, error) {
	file, err := u.Open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, model.MaxFileBytes+1))
	return data, errors.Join(err, file.Close())
}

// AddToLibrary adds each upload that it can, and says why of each that it cannot. It has one in memory at a time.
func (s *Store) AddToLibrary(
	ctx context.Context, actor model.Actor, uploads []Upload,
) (added []model.Item, refusals []model.Message, err error) {
	state, err := s.State(ctx)
	if err != nil {
		return nil, nil, err
	}
	var batch model.Batch
	drafts := maps.Clone(state.Drafts)
	for _, upload := range uploads {
		data, err := upload.read()
		if err != nil {
			return nil, nil, err
		}
		prepared, err := library.New(upload.Name, data, drafts)
		if err != nil {
			refusals = append(refusals, model.Say("%s was not added: %v", upload.Name, model.MessageOf(err)))
			continue
		}
		if err := s.storeFiles(ctx, actor, model.Batch{Files: prepared.Bytes}); err != nil {
			return nil, nil, err
		}
		drafts.Put(model.Revision{Item: prepared.Item})
		added = append(added, prepared.Item)
		batch.Edits = append(batch.Edits, model.Edit{Item: prepared.Item})
	}
	return added, refusals, s.Apply(ctx, actor, model.Created, batch)
}

// ReplaceInLibrary gives an image or a file new content under the same name. History keeps the old.
// seen is the StoredHash that its sender was shown, if any.
func (s *Store) ReplaceInLibrary(
	ctx context.Context, actor model.Actor, id model.ItemID, seen string, upload Upload,
) error {
	draft, err := s.Draft(ctx, id)
	if err != nil {
		return err
	}
	if draft.Deleted || !id.Kind().InLibrary() {
		return ErrNotFound
	}
	data, err := upload.read()
	if err != nil {
		return err
	}
	prepared, err := library.Replace(draft.Item, data)
	if err != nil {
		return model.Say("%s was not added: %v", upload.Name, model.MessageOf(err))
	}
	if now := draft.Item.StoredHash(); seen != "" && seen != now && prepared.Item.StoredHash() != now {
		return model.Say("“%v” has been replaced since this screen was shown, so nothing was done. Look at it, then replace it again if yours should win.", draft.Item.Called())
	}
	edit := model.Edit{From: draft.ID, Item: prepared.Item}
	return s.Apply(ctx, actor, model.Replaced, model.Batch{Edits: []model.Edit{edit}, Files: prepared.Bytes})
}
