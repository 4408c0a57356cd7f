package db

import (
	"context"
	"errors"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// Letter is one piece of news that waits to be mailed to one user.
type Letter struct {
	ID, UserID int64
	Topic      model.MailTopic
	QueuedAt   time.Time
}

// queueLetters queues one for each user who wants the topic.
func (tx *tx) queueLetters(topic model.MailTopic) error {
	users, err := all(tx, userColumns, selectUsers)
	if err != nil {
		return err
	}
	for _, user := range users {
		if !user.Wants(topic) {
			continue
		}
		if err := tx.queueLetter(user.ID, topic); err != nil {
			return err
		}
	}
	return nil
}

// QueueLetter queues one for one user.
func (s *Store) QueueLetter(ctx context.Context, userID int64, topic model.MailTopic) error {
	return s.write(ctx, func(tx *tx) error { return tx.queueLetter(userID, topic) })
}

// queueLetter queues none while the server has no mail, so that switching it on sends no old news.
func (tx *tx) queueLetter(userID int64, topic model.MailTopic) error {
	return tx.exec(`INSERT INTO letters (user_id, topic, queued_at) SELECT ?, ?, ? FROM options
		WHERE name = ? AND value != ''`,
		userID, topic, tx.now.UnixMilli(), HasMail)
}

// Announce queues the letters about a trouble, once for each key.
func (s *Store) Announce(ctx context.Context, topic model.MailTopic, key string) error {
	key = string(topic) + " " + key
	// It is called for as long as the trouble lasts, and there is hardly ever anything to write.
	known, err := read(ctx, s, func(tx *tx) (bool, error) {
		return one(tx, scalar[bool], `SELECT EXISTS (SELECT 1 FROM announcements WHERE key = ?)`, key)
	})
	if err != nil || known {
		return err
	}
	return s.write(ctx, func(tx *tx) error {
		if err := tx.exec(`DELETE FROM announcements WHERE at < ?`, tx.now.AddDate(-1, 0, 0).UnixMilli()); err != nil {
			return err
		}
		err := tx.execOne(`INSERT OR IGNORE INTO announcements VALUES (?, ?)`, key, tx.now.UnixMilli())
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return tx.queueLetters(topic)
	})
}

// Letters lists those that wait, oldest first.
func (s *Store) Letters(ctx context.Context) ([]Letter, error) {
	return read(ctx, s, func(tx *tx) ([]Letter, error) {
		return all(tx, func(l *Letter) []any { return []any{&l.ID, &l.UserID, &l.Topic, millis{&l.QueuedAt}} },
			`SELECT id, user_id, topic, queued_at FROM letters ORDER BY id`)
	})
}

// ForgetLetters takes a user's letters on a topic out of the queue, up to and with this one.
func (s *Store) ForgetLetters(ctx context.Context, last Letter) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.exec(`DELETE FROM letters WHERE user_id = ? AND topic = ? AND id <= ?`,
			last.UserID, last.Topic, last.ID)
	})
}

// SetMuted records the topics that a user wants no mail about.
func (s *Store) SetMuted(ctx context.Context, id int64, muted []model.MailTopic) error {
	return s.write(ctx, func(tx *tx) error {
		return tx.execOne(`UPDATE users SET muted = ? WHERE id = ?`, toJSON(append([]model.MailTopic{}, muted...)), id)
	})
}
