package main

import (
	"context"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/formtest"
)

// embargoMachine writes under embargoes, and tries every way to publish, also those that no screen offers.
type embargoMachine struct {
	*machine
	// until is each item's embargo, as this test last set it.
	until map[model.ItemID]time.Time
	// secrets are the words that were typed or uploaded for an item during the embargo that it still has.
	secrets map[string]model.ItemID
	// withdrawn items were held, and nobody has picked anything since. They keep their secrets past their embargo.
	withdrawn map[model.ItemID]bool
}

func TestNothingGoesOutUnderEmbargo(t *testing.T) {
	t.Parallel()
	outcomes := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := &embargoMachine{
			machine: &machine{world: newWorld(t), outcomes: outcomes},
			until:   map[model.ItemID]time.Time{}, secrets: map[string]model.ItemID{}, withdrawn: map[model.ItemID]bool{},
		}
		m.publisher = m.hire(model.Publisher)
		m.imprint(machineCompany, "import", "-")
		m.imprint("", "publish")
		for _, kind := range machineKinds[:3] {
			m.publisher.submit(m.publisher.button(m.publisher.open(admin.ListURL(kind)), kind.Collection().Add).Set("title", m.word()))
			id := m.state().Drafts.Items(kind)[len(m.state().Drafts.Items(kind))-1].ID
			m.setEmbargo(id, 20)
			m.withdrawn[id] = true // As anything new is held.
		}
		// So that even a short run has something to give away.
		for _, step := range []func(){m.attach, m.attach, m.attach, m.attach, m.book, m.book, m.withdraw, m.advance} {
			step()
		}
		actions := map[string]func(*rapid.T){"": func(*rapid.T) { m.check() }}
		for name, step := range map[string]func(){
			"attach a file": m.attach, "edit": m.write, "embargo": func() { m.setEmbargo(m.any(), pick(m.machine, []int{40, 20, 0})) },
			"clock": m.advance, "force": m.force, "command line": m.command, "book": m.book, "rollback": m.goBack,
			"withdraw": m.withdraw, "wait, and publish what is ready": m.publishLater,
		} {
			actions[name] = func(*rapid.T) {
				m.now = m.now.Add(6 * time.Second)
				step()
			}
		}
		t.Repeat(actions)
	})
	for _, outcome := range []string{"secrets kept", "refused", "secrets public in time", "schedules made", "secrets kept past their time"} {
		if outcomes[outcome] == 0 {
			t.Errorf("the run never came to %q: %v", outcome, outcomes)
		}
	}
}

func (m *embargoMachine) any() model.ItemID {
	return pick(m.machine, slices.Sorted(maps.Keys(m.until)))
}

func (m *embargoMachine) save(id model.ItemID, field, value string) {
	m.publisher.submit(m.publisher.button(m.publisher.open(admin.ItemURL(id)), "Save draft").Set(field, value))
}

func (m *embargoMachine) setEmbargo(id model.ItemID, minutes int) {
	m.until[id] = m.now.Add(time.Duration(minutes) * time.Minute).Truncate(time.Minute)
	m.save(id, "embargo", m.until[id].Format(time.RFC3339))
}

func (m *embargoMachine) keep(word string, id model.ItemID) {
	if m.until[id].After(m.now) {
		m.secrets[word] = id
	}
}

func (m *embargoMachine) add(id model.ItemID, text string) {
	m.save(id, "body.en", m.state().Drafts.Item(id).Get("body.en")+"\n\n"+text)
}

func (m *embargoMachine) write() {
	id, word := m.any(), m.word()
	m.add(id, word)
	m.keep(word, id)
}

// attach links a file, or replaces one that is linked already.
func (m *embargoMachine) attach() {
	id, word := m.any(), m.word()
	name := fmt.Sprintf("%s-%d.txt", id.Kind(), pick(m.machine, []int{1, 2}))
	m.add(id, "[File](/files/"+name+")")
	m.imprint(fmt.Sprintf(`{"format": 1, "files": [{"name": %q, "always": %t, "data": %q}]}`,
		name, m.oneIn(2), base64.StdEncoding.EncodeToString([]byte(word))), "import", "-")
	m.keep(word, id)
}

func (m *embargoMachine) advance() {
	for range 3 {
		m.now = m.now.Add(5 * time.Minute)
		m.must(m.world.publisher.Tick(context.Background()))
		m.check()
	}
	clear(m.publisher.cookies) // Or the sign-in would run out.
	m.publisher.signIn()
}

// publishLater goes through the review, since the command line's clock sees no embargo end.
func (m *embargoMachine) publishLater() {
	m.advance()
	if form, offered := formtest.Press(m.publisher.open("/review").html, "Publish now"); offered {
		m.publisher.submit(form)
	}
}

// force ticks any of the changes, whatever the review allows.
func (m *embargoMachine) force() {
	clear(m.withdrawn)
	form := formtest.Form{Action: "/publish", Fields: url.Values{}}
	for _, change := range m.state().Changes() {
		if !m.oneIn(4) {
			form.Fields.Add("change", fmt.Sprintf("%s %d %d", change.Item, change.From, change.To))
		}
	}
	if m.publisher.submit(form).says("is under embargo until") {
		m.outcomes["refused"]++
	}
}

func (m *embargoMachine) withdraw() {
	id := m.any()
	m.publisher.submit(formtest.Form{Action: admin.ItemURL(id) + "/readiness", Fields: url.Values{"state": {"held"}}})
	m.withdrawn[id] = true
}

func (m *embargoMachine) command() {
	clear(m.withdrawn)
	keys := m.state().Keys()
	key := keys[pick(m.machine, append(m.state().Changes(), model.Change{Item: m.any()})).Item]
	m.try("", pick(m.machine, [][]string{{"publish", "--all"}, {"publish", "--only", key}, {"drafts", "ready", key}, {"publish"}})...)
}

// book takes the editor's offer to schedule, for the time that it offers or for too soon.
func (m *embargoMachine) book() {
	id := m.any()
	delete(m.withdrawn, id)
	links := linksIn(m.publisher.open(admin.ItemURL(id)), `/review\?only=`)
	form := m.publisher.button(m.publisher.open(pick(m.machine, links)), "Schedule")
	if form.Fields.Get("at") == "" || m.oneIn(4) {
		form.Set("at", m.now.Add(5*time.Minute).In(m.state().Zone()).Format("2006-01-02T15:04"))
	}
	if m.publisher.submit(form).says("Scheduled. Exactly") {
		m.outcomes["schedules made"]++
	}
}

func (m *embargoMachine) goBack() {
	releases, err := m.store.Releases(context.Background(), 0, 100)
	m.must(err)
	m.publisher.submit(formtest.Form{Action: fmt.Sprintf("/releases/%d/rollback", pick(m.machine, releases).Number)})
}

// check reads the whole bucket, since a blob is public whether or not a release names it.
func (m *embargoMachine) check() {
	var uploaded []string
	m.must(filepath.WalkDir(filepath.Join(m.dir, "bucket"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		uploaded = append(uploaded, wordsIn(string(data))...)
		return err
	}))
	for word, id := range m.secrets {
		switch public := slices.Contains(uploaded, word); {
		case !m.until[id].After(m.now) && m.withdrawn[id] && !public:
			m.outcomes["secrets kept past their time"]++
		case !m.until[id].After(m.now) && !m.withdrawn[id]:
			delete(m.secrets, word)
			if public {
				m.outcomes["secrets public in time"]++
			}
		case public:
			m.t.Fatalf("%s is in the bucket, and %s is under embargo until %v (withdrawn: %t)", word, id, m.until[id], m.withdrawn[id])
		default:
			m.outcomes["secrets kept"]++
		}
	}
}
