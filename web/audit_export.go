package web

import "time"

func (a *App) exportAudit(r *request) error {
	events, err := a.events(r, 0, 0)
	if err != nil {
		return err
	}
	rows := [][]string{{"time", "actor", "address", "action", "subject", "detail", "via"}}
	for _, e := range events {
		rows = append(rows, []string{
			e.At.Format(time.RFC3339), e.Actor, e.Address, string(e.Action), e.Subject, e.Detail, e.Via,
		})
	}
	return r.downloadCSV("audit-log.csv", rows)
}
