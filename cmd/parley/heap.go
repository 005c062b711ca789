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
// It saves about a sixth of the CPU time of `parley gate` at 100 or 1,000
// contracts. To compare, set GOGC=100, which turns it off.
// On 100 contracts this takes `gate` from 32 to 25 ms of CPU; the benchmark's
// gate measure runs it both ways.
func delayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(startUpGCPercent)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
