package mail

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// letterLife is how long a letter is retried.
const letterLife = 3 * 24 * time.Hour

// queued is a mail that waits.
type queued struct {
	message
	// key stays the same for as long as it waits.
	key string
	// isStale is set if this is its last try.
	isStale bool
	forget  func(context.Context) error
}

// link is an invitation or a reset link on its way.
type link struct {
	message
	works func(context.Context) (bool, error)
}

// SendLink queues a user's one-time link. It is retried for as long as works says that it is of use.
func (m *Mailer) SendLink(user model.User, from model.User, address string, lifetime time.Duration, works func(context.Context) (bool, error)) {
	letter := linkLetter(user, from, address, lifetime)
	letter.id = rand.Text()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.links = append(m.links, link{letter, works})
}

func (m *Mailer) queue(ctx context.Context) ([]queued, error) {
	links, linksErr := m.queuedLinks(ctx)
	letters, lettersErr := m.queuedLetters(ctx)
	return append(links, letters...), errors.Join(linksErr, lettersErr)
}

func (m *Mailer) queuedLinks(ctx context.Context) ([]queued, error) {
	m.mu.Lock()
	links := slices.Clone(m.links)
	m.mu.Unlock()
	var queue []queued
	for _, each := range links {
		works, err := each.works(ctx)
		if err != nil {
			return nil, err
		}
		if !works {
			m.forgetLink(each.id)
			continue
		}
		queue = append(queue, queued{message: each.message, key: each.id, forget: func(context.Context) error {
			m.forgetLink(each.id)
			return nil
		}})
	}
	return queue, nil
}

func (m *Mailer) forgetLink(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.links = slices.DeleteFunc(m.links, func(l link) bool { return l.id == id })
}

// queuedLetters makes one mail of all that wait for a user on a topic.
func (m *Mailer) queuedLetters(ctx context.Context) ([]queued, error) {
	letters, err := m.Store.Letters(ctx)
	if err != nil {
		return nil, err
	}
	var keys []string
	bundles := map[string][]db.Letter{}
	for _, letter := range letters {
		key := fmt.Sprint(letter.UserID, " ", letter.Topic)
		if bundles[key] == nil {
			keys = append(keys, key)
		}
		bundles[key] = append(bundles[key], letter)
	}
	var queue []queued
	for _, key := range keys {
		last := bundles[key][len(bundles[key])-1]
		forget := func(ctx context.Context) error { return m.Store.ForgetLetters(ctx, last) }
		user, err := m.Store.User(ctx, last.UserID)
		if err == nil && !user.Wants(last.Topic) {
			err = forget(ctx)
		} else if err == nil {
			letter := m.topicLetter(user, last.Topic, len(bundles[key]))
			letter.id = fmt.Sprintf("imprint.%d.%d", last.ID, last.QueuedAt.UnixMilli())
			queue = append(queue, queued{letter, key, m.Store.Now().Sub(last.QueuedAt) > letterLife, forget})
		}
		if err != nil {
			return nil, err
		}
	}
	return queue, nil
}
