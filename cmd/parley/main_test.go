package main

import (
	"os"
	"testing"

	"parley/cmd/tools/ptytest"
)

func TestMain(m *testing.M) { os.Exit(ptytest.Main(m)) }
