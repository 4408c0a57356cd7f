package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

type enquiriesCommand struct {
	JSON bool `name:"json" help:"Print them whole, as JSON."`
	collectFlags
}

func (enquiriesCommand) Help() string {
	return example("The newest come first. It also erases those that have reached enquiries.keepDays.", "imprint enquiries --json")
}

type listedEnquiry struct {
	ID         int64     `json:"id"`
	ReceivedAt time.Time `json:"receivedAt"`
	model.EnquiryText
	State model.EnquiryState `json:"state"`
	Owner string             `json:"owner,omitempty"`
}

func (c enquiriesCommand) Run(p *process) error {
	return c.afterCollecting(p, func(store *db.Store) error {
		enquiries, err := store.Enquiries(p.ctx, db.EnquiryFilter{})
		if err != nil {
			return err
		}
		listed := []listedEnquiry{}
		rows := [][]string{{"NUMBER", "RECEIVED (UTC)", "STATE", "WITH", "NAME", "E-MAIL"}}
		for _, e := range enquiries {
			listed = append(listed, listedEnquiry{e.ID, e.ReceivedAt, e.EnquiryText, e.State, e.Owner.Email})
			rows = append(rows, []string{
				model.EnquiryNumber(e.ID),
				e.ReceivedAt.Format("2006-01-02 15:04"),
				string(e.State),
				cmp.Or(e.Owner.Email, "-"),
				fmt.Sprintf("%.40s", e.Name),
				e.Email,
			})
		}
		switch {
		case c.JSON:
			return p.printJSON(listed)
		case len(listed) == 0:
			p.printf("There are no enquiries.\n")
			return nil
		}
		return p.printTable(rows)
	})
}
