package main

import (
	"os"
	"testing"

	"parley/cmd/internal/ptytest"
)

func TestMain(m *testing.M) { os.Exit(ptytest.Main(m)) }
