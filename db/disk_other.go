//go:build !linux && !darwin && !freebsd && !windows

package db

func freeBytes(string) int64 { return -1 }
