package model

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// EnquiryState is how far staff have got with an enquiry.
type EnquiryState string

// The states.
const (
	EnquiryNew    EnquiryState = "new"
	EnquiryInHand EnquiryState = "in-hand"
	EnquiryDone   EnquiryState = "done"
	EnquirySpam   EnquiryState = "spam"
)

// EnquiryStates lists the states, in the order of their folders.
func EnquiryStates() []EnquiryState {
	return []EnquiryState{EnquiryNew, EnquiryInHand, EnquiryDone, EnquirySpam}
}

// Label names the state.
func (s EnquiryState) Label() Message {
	return map[EnquiryState]Message{
		EnquiryNew: Say("New enquiry"), EnquiryInHand: Say("In hand"), EnquiryDone: Say("Dealt with"),
		EnquirySpam: Say("Spam"),
	}[s]
}

// Folder names all the enquiries in the state.
func (s EnquiryState) Folder() Message {
	if s == EnquiryNew {
		return Say("New enquiries")
	}
	return s.Label()
}

// Enquiry is what a visitor sent, and where it stands.
type Enquiry struct {
	ID         int64
	ReceivedAt time.Time
	EnquiryText
	State EnquiryState
	// Owner has only an ID, a name and an address. It is zero while nobody has the enquiry.
	Owner User
	// Version rises with each change of State or Owner.
	Version int
	// PromisedDays is nil if the site promised no response time.
	PromisedDays *int
}

// EnquiryNumber is how an enquiry is named wherever its text may not be.
func EnquiryNumber(id int64) string { return "#" + strconv.FormatInt(id, 10) }

// EnquiryText is all that the visitor's browser sent. None of it can be trusted, not even the questions.
type EnquiryText struct {
	Language Lang     `json:"language"`
	Name     string   `json:"name"`
	Email    string   `json:"email"`
	Service  string   `json:"service"`
	Answers  []Answer `json:"answers"`
	Message  string   `json:"message"`
	// Trap is the field that no person sees.
	Trap string `json:"trap,omitempty"`
}

// Answer is to one question of the enquiry checklist.
type Answer struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// Tidy drops the control characters, which could steer a terminal, and makes the short fields one line each.
func (e EnquiryText) Tidy() EnquiryText {
	line := func(text string) string { return OneLine(clean(text)) }
	tidy := EnquiryText{
		Language: Lang(line(string(e.Language))), Name: line(e.Name), Email: line(e.Email), Service: line(e.Service),
		Answers: []Answer{}, Message: clean(e.Message), Trap: clean(e.Trap),
	}
	for _, answer := range e.Answers {
		tidy.Answers = append(tidy.Answers, Answer{line(answer.Question), clean(answer.Answer)})
	}
	return tidy
}

// Body is the answers and the message, as one text.
func (e EnquiryText) Body() string {
	var parts []string
	for _, answer := range e.Answers {
		if answer.Answer != "" {
			parts = append(parts, answer.Answer)
		}
	}
	return strings.TrimSpace(strings.Join(append(parts, e.Message), "\n"))
}

var (
	linkInName = regexp.MustCompile(`(?i)https?://`)
	forumLink  = regexp.MustCompile(`(?i)\[url[=\]]`)
)

// Suspicion says why the text looks like spam, if it does. Links and markup alone never count:
// a real enquiry lists the addresses to test, and may quote an attack.
func (e EnquiryText) Suspicion() Message {
	switch {
	case e.Trap != "":
		return Say("It fills in a field that no person can see.")
	case linkInName.MatchString(e.Name):
		return Say("It has a web address for a name.")
	case forumLink.MatchString(e.Body()):
		return Say("It has links written for a forum.")
	}
	return Message{}
}

// Open reports whether the enquiry still waits for its answer.
func (e Enquiry) Open() bool { return e.State == EnquiryNew || e.State == EnquiryInHand }

// ReplyBy is the last day of the promised time, as a date at midnight UTC. Business days are Monday
// to Friday in zone. Public holidays count too, so the date errs on the early side.
func (e Enquiry) ReplyBy(zone *time.Location) (day time.Time, promised bool) {
	if e.PromisedDays == nil {
		return time.Time{}, false
	}
	day = dateIn(e.ReceivedAt, zone)
	for left := *e.PromisedDays; left > 0 || !isBusinessDay(day); {
		day = day.AddDate(0, 0, 1)
		if isBusinessDay(day) {
			left--
		}
	}
	return day, true
}

// Late reports whether the enquiry is still open after the promised time.
func (e Enquiry) Late(now time.Time, zone *time.Location) bool {
	day, promised := e.ReplyBy(zone)
	return promised && e.Open() && dateIn(now, zone).After(day)
}

// BusinessDaysUntil is 0 on a day that ReplyBy gave, and below 0 from the day after it.
func BusinessDaysUntil(day, now time.Time, zone *time.Location) int {
	today := dateIn(now, zone)
	if today.After(day) {
		return -max(businessDaysAfter(day, today), 1)
	}
	return businessDaysAfter(today, day)
}

func businessDaysAfter(from, to time.Time) int {
	weeks := int(to.Sub(from).Hours()) / (7 * 24)
	count := 5 * weeks
	for day := from.AddDate(0, 0, 7*weeks+1); !day.After(to); day = day.AddDate(0, 0, 1) {
		if isBusinessDay(day) {
			count++
		}
	}
	return count
}

func dateIn(at time.Time, zone *time.Location) time.Time {
	year, month, day := at.In(zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func isBusinessDay(day time.Time) bool {
	return day.Weekday() != time.Saturday && day.Weekday() != time.Sunday
}

// TakesEnquiries reports whether one can be handed to the user.
func (u User) TakesEnquiries() bool {
	return u.Joined && !u.Disabled && u.Actor("").MayReadEnquiries() == nil
}

// MayReadEnquiries refuses an actor who may not.
func (a Actor) MayReadEnquiries() error {
	if !a.Role.Includes(Publisher) {
		return Forbidden{Say("Only a publisher or an admin can work with enquiries.")}
	}
	return nil
}
