package db

import (
	"os"
	"path/filepath"
)

// Disk is the room that the database takes, with its journal, and what is left beside it.
type Disk struct {
	Database int64
	// Free is negative if the system does not say.
	Free int64
}

// Low reports whether the disk is about to fill. A backup needs room for two copies, and an upgrade for three.
func (d Disk) Low() bool {
	const margin = 500 << 20
	return d.Free >= 0 && d.Free < 3*d.Database+margin
}

// Disk measures the data folder's disk.
func (s *Store) Disk() Disk {
	disk := Disk{Free: freeBytes(s.dir)}
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(filepath.Join(s.dir, FileName+suffix)); err == nil {
			disk.Database += info.Size()
		}
	}
	return disk
}
