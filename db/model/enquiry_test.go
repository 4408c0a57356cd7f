package model_test

import (
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

func TestTheDaysLeftAreBusinessDaysInTheSitesZone(t *testing.T) {
	warsaw, err := time.LoadLocation("Europe/Warsaw")
	if err != nil {
		t.Fatal(err)
	}
	// 15 January 2027 is a Friday. Times are in UTC, an hour behind Warsaw.
	at := func(day, hour int) time.Time { return time.Date(2027, time.January, day, hour, 0, 0, 0, time.UTC) }
	for _, c := range []struct {
		received       time.Time
		promised       int
		now            time.Time
		replyBy, count int
	}{
		{at(15, 9), 1, at(15, 10), 18, 1},
		{at(15, 9), 1, at(17, 10), 18, 1},
		{at(15, 9), 1, at(18, 22), 18, 0},
		{at(15, 9), 1, at(18, 23), 18, -1},
		{at(14, 23), 1, at(15, 9), 18, 1},
		{at(14, 9), 1, at(16, 9), 15, -1},
		{at(16, 9), 0, at(16, 9), 18, 1},
		{at(15, 9), 0, at(15, 9), 15, 0},
		{at(4, 9), 12, at(4, 9), 20, 12},
		{at(4, 9), 1, at(27, 9), 5, -16},
	} {
		day, _ := model.Enquiry{ReceivedAt: c.received, PromisedDays: &c.promised}.ReplyBy(warsaw)
		if left := model.BusinessDaysUntil(day, c.now, warsaw); day.Day() != c.replyBy || left != c.count {
			t.Errorf("%+v: got %v and %d", c, day, left)
		}
	}
}
