package publish

import (
	"context"
	"sync"

	"github.com/imprint-cms/imprint/publish/render"
)

// renderingsPerWrite keeps a first publish from making an editor's save wait.
const renderingsPerWrite = 200

// memory is the render memory, read from the database when it is first needed. A fault only costs time.
func (p *Publisher) memory(ctx context.Context) *render.Memory {
	memory, _ := p.memories.Get(p.memoryResets.Load(), func() (*render.Memory, error) {
		memory := render.NewMemory(p.config.Build)
		var decoders sync.WaitGroup
		defer decoders.Wait()
		err := p.store.EachRendering(context.WithoutCancel(ctx), func(name string, data []byte) {
			decoders.Go(func() { memory.Restore(name, data) })
		})
		if err != nil {
			p.config.Log.Warn("cannot read the render memory, so every page is rendered", "error", err)
		}
		return memory, nil
	})
	return memory
}

// storeMemory leaves the memory and its table with a release's pages, and no others.
func (p *Publisher) storeMemory(ctx context.Context, output *render.Output) {
	err := p.storeRenderings(ctx, output)
	if names := output.Remembered(); err == nil && p.memory(ctx).Keep(names) {
		err = p.store.DropRenderingsExcept(ctx, names)
	}
	if err != nil {
		p.config.Log.Warn("cannot store the render memory, so the next publish may be slower", "error", err)
	}
}

func (p *Publisher) storeRenderings(ctx context.Context, output *render.Output) error {
	batch := map[string][]byte{}
	for name, data := range output.Unstored() {
		batch[name] = data
		if len(batch) < renderingsPerWrite {
			continue
		}
		if err := p.store.KeepRenderings(ctx, batch); err != nil {
			return err
		}
		clear(batch)
	}
	return p.store.KeepRenderings(ctx, batch)
}

// forgetMemory makes the next publish render cold.
func (p *Publisher) forgetMemory(ctx context.Context) error {
	defer p.memoryResets.Add(1)
	return p.store.DropRenderingsExcept(ctx, nil)
}
