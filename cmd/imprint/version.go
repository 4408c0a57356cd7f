package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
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

// build tells this program from any that might render differently. Builds from source can share
// a version, so the executable's size is part of it.
func build() string {
	if path, err := os.Executable(); err == nil {
		if info, err := os.Stat(path); err == nil {
			return fmt.Sprintf("%s/%d", version(), info.Size())
		}
	}
	return version()
}

type versionCommand struct{}

func (versionCommand) Help() string { return example("", "imprint version") }

func (versionCommand) Run(p *process) error {
	p.printf("imprint %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
