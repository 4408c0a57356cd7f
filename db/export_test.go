package db

// Exec runs SQL on the store's own writer, so that a test can do what no method of the store does.
func (s *Store) Exec(query string, args ...any) error {
	_, err := s.writer.Exec(query, args...)
	return err
}
