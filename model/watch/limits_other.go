//go:build !linux && !darwin

package watch

func remoteKind(string) string { return "" }
