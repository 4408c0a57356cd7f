package mail

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/web/auth"
)

// letterLife is how long a letter is retried.
const letterLife = 3 * 24 * time.Hour

// bundleKey is what the letters of one mail have in common.
type bundleKey struct {
	user  int64
	topic model.MailTopic
}

// queued is one mail of all the letters that wait for a user on a topic.
type queued struct {
	message
	key  bundleKey
	last db.Letter
}

var errUnwanted = errors.New("the letter is no longer wanted")

// queue lists the mail that waits, and drops the letters that are of no more use.
func (m *Mailer) queue(ctx context.Context) ([]queued, error) {
	letters, err := m.Store.Letters(ctx)
	if err != nil {
		return nil, err
	}
	var keys []bundleKey
	bundles := map[bundleKey][]db.Letter{}
	for _, letter := range letters {
		key := bundleKey{letter.UserID, letter.Topic}
		if bundles[key] == nil {
			keys = append(keys, key)
		}
		bundles[key] = append(bundles[key], letter)
	}
	var queue []queued
	for _, key := range keys {
		last := bundles[key][len(bundles[key])-1]
		mail, err := m.word(ctx, key, len(bundles[key]))
		if errors.Is(err, errUnwanted) || errors.Is(err, auth.ErrSpentLink) {
			err = m.Store.ForgetLetters(ctx, last)
		} else if err == nil {
			mail.id = fmt.Sprintf("imprint.%d.%d", last.ID, last.QueuedAt.UnixMilli())
			queue = append(queue, queued{mail, key, last})
		}
		if err != nil {
			return nil, err
		}
	}
	return queue, nil
}

// word goes by the user as they are now, whose role or choice may have changed.
func (m *Mailer) word(ctx context.Context, key bundleKey, letters int) (message, error) {
	user, err := m.Store.User(ctx, key.user)
	switch {
	case err != nil:
		return message{}, err
	case key.topic == model.MailLink:
		return m.waitingLink(ctx, user)
	case !user.Wants(key.topic):
		return message{}, errUnwanted
	}
	return m.topicLetter(user, key.topic, letters), nil
}
