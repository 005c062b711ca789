//go:build !unix

package terminal

import "os"

var watched = []os.Signal{os.Interrupt}

// Run does nothing, since the system has no job control.
func (Suspension) Run() error { return nil }

func stopSelf() {}
