package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// askForHugePages marks the heap that is about to be used. Many systems give large pages only on request,
// and to be handed fresh memory 4 KB at a time took a seventh of a large publish.
func askForHugePages(bytes int) {
	_ = unix.Madvise(make([]byte, bytes), unix.MADV_HUGEPAGE) // Without it, a publish is only slower.
	runtime.GC()
}
