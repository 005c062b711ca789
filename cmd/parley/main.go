// Parley lets a person sign off on the contracts that coding agents negotiate
// through files.
package main

import (
	"os"

	"parley/cmd/internal/cli"
	"parley/cmd/internal/notermquery"
)

// version is set by a release build, with -ldflags "-X main.version=…".
var version string

func main() {
	notermquery.Restore()
	delayCollection()
	os.Exit(cli.Main(version))
}
