package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// startUpGCPercent puts the first collection at a heap of 24 MB instead of 4.
const startUpGCPercent = 600

// delayCollection lets a short command, or the first frame, finish without a
// garbage collection. After the first one the collector has its usual pace.
// Setting GOGC turns this off. The benchmark's gate measure runs it both ways;
// docs/performance.md has the figures.
func delayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(startUpGCPercent)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
