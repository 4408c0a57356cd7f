package web

import (
	"strconv"
	"strings"
	"time"
)

func (a *App) exportEnquiries(r *request) error {
	filter, err := a.enquiryFilter(r, "")
	if err != nil {
		return err
	}
	enquiries, err := a.Store.Enquiries(r.Context(), filter)
	if err != nil {
		return err
	}
	rows := [][]string{
		{"id", "receivedAt", "state", "owner", "language", "name", "email", "service", "answers", "message"},
	}
	for _, e := range enquiries {
		var answers []string
		for _, answer := range e.Answers {
			if answer.Answer != "" {
				answers = append(answers, answer.Question+"\n"+answer.Answer)
			}
		}
		rows = append(rows, []string{
			strconv.FormatInt(e.ID, 10), e.ReceivedAt.Format(time.RFC3339), string(e.State), e.Owner.Email,
			string(e.Language), e.Name, e.Email, e.Service, strings.Join(answers, "\n\n"), e.Message,
		})
	}
	return r.downloadCSV("enquiries.csv", rows)
}
