package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// startUpGCPercent puts the first collection at a heap of 24 MB instead of 4.
const startUpGCPercent = 600

// delayCollection spares a short command, and the first frame, the collector's
// early rounds. After its first round it goes back to its usual pace.
func delayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(startUpGCPercent)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
