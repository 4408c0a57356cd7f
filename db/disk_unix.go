//go:build linux || darwin || freebsd

package db

import "golang.org/x/sys/unix"

func freeBytes(dir string) int64 {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil {
		return -1
	}
	return int64(uint64(disk.Bsize) * uint64(disk.Bavail)) //nolint:unconvert // These types differ between systems.
}
