package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
)

type healthCommand struct {
	Origins []string `arg:"" name:"url" help:"The back-office's or an edge's address. With several, one that answers is enough."`
}

func (healthCommand) Help() string {
	return example("It is for a container, whose image has no curl.", "imprint health http://127.0.0.1:8080")
}

func (c healthCommand) Run(p *process) (err error) {
	for _, origin := range c.Origins {
		err = askHealth(p.ctx, strings.TrimSuffix(origin, "/")+release.HealthPath)
		if err == nil {
			p.printf("ok\n")
			break
		}
	}
	return err
}

func askHealth(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	_ = response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	return nil
}
