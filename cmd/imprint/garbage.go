package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomForGarbage is the memory that a publish may take before it collects any.
const roomForGarbage = 174 << 20

// tuneCollector suits a short process that makes much garbage. The runtime's own variables win.
func tuneCollector(p *process) {
	if p.getenv("GOGC") == "" && p.getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		askForHugePages(roomForGarbage)
		limitMemory(struct{}{})
	}
}

// limitMemory runs again after each collection.
// Under a fixed limit, a site that outgrew it would never stop collecting.
func limitMemory(struct{}) {
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(inUse)
	debug.SetMemoryLimit(max(roomForGarbage, int64(inUse[0].Value.Uint64())*6/5))
	runtime.AddCleanup(new(*int), limitMemory, struct{}{})
}
