package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/web/assistant"
)

// stdioName stands where a token's name would.
const stdioName = "imprint mcp"

type mcpCommand struct {
	User string `required:"" placeholder:"EMAIL" help:"In whose name it writes, as an editor at most."`
	dataFlag
}

func (mcpCommand) Help() string {
	return example(
		"An assistant starts this by itself. It needs no token, no server and no keys to the bucket.",
		"imprint mcp --user anna@example.com --data /var/lib/imprint",
	)
}

func (c mcpCommand) Run(p *process) error {
	return userArgument{c.User, c.dataFlag}.withUser(p, func(store *db.Store, user model.User) error {
		identify := func(ctx context.Context) (model.Actor, error) {
			now, err := store.User(ctx, user.ID)
			if err == nil && now.Disabled {
				err = model.Say("%s is disabled. Enable the account first.", now.Email)
			}
			return now.Through(stdioName, ""), err
		}
		if _, err := identify(p.ctx); err != nil {
			return err
		}
		desk, err := openDesk(p, store)
		if err != nil {
			return err
		}
		transport := &mcp.IOTransport{
			Reader:        io.NopCloser(p.stdin),
			Writer:        keptOpen{p.stdout},
			MaxLineLength: assistant.MaxMessageBytes,
		}
		if err := desk.Server(identify).Run(p.ctx, transport); !errors.Is(err, context.Canceled) {
			return err
		}
		return nil
	})
}

func openDesk(p *process, store *db.Store) (*assistant.Desk, error) {
	live, liveErr := store.LiveRelease(p.ctx)
	adminURL, optionErr := store.Option(p.ctx, db.AdminURL)
	if err := errors.Join(liveErr, optionErr); err != nil {
		return nil, err
	}
	// Checks and previews never touch the bucket, so the site's own is not opened.
	flags := publish.Flags{
		Bucket:  filepath.Join(store.Dir(), "bucket"),
		BaseURL: live.BaseURL,
		Mirror:  publish.MirrorOff,
	}
	publisher, err := publish.New(p.ctx, store, publish.Config{Flags: flags, EdgeURL: "http://" + defaultPublicAddr})
	return &assistant.Desk{
		Store: store, Publisher: publisher, AdminURL: cmp.Or(adminURL, defaultAdminURL), Version: version(),
		Processing: &sync.Mutex{}, Index: &search.Index{}, Log: p.logger(),
	}, err
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }
