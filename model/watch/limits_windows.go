package watch

func openFileLimit() int { return 2 * mostOpenFiles }
