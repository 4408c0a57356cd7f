package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// stampedVersion is set by the linker in a release build.
var stampedVersion string

func version() string {
	if stampedVersion != "" {
		return stampedVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// build tells this program from any that might render differently. Builds from source can share a
// version, so the executable's start is part of it: the linker puts a hash of the whole there.
var build = sync.OnceValue(func() string {
	const startBytes = 64 << 10
	path, _ := os.Executable() // Opening it fails too.
	file, err := os.Open(path)
	if err != nil {
		return version()
	}
	defer func() { _ = file.Close() }()
	start := sha256.New()
	_, _ = io.CopyN(start, file, startBytes) // Less of it gives another name, which only costs time.
	return fmt.Sprintf("%s/%x", version(), start.Sum(nil)[:8])
})

type versionCommand struct{}

func (versionCommand) Help() string { return example("", "imprint version") }

func (versionCommand) Run(p *process) error {
	p.printf("imprint %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
