package model

import (
	"fmt"

	"parley/contract"
)

// NoticeKind says what a notice is about.
type NoticeKind string

// The kinds of notice.
const (
	NoticeLapsed      NoticeKind = "lapsed"
	NoticeConflict    NoticeKind = "conflict"
	NoticeCrossed     NoticeKind = "crossed"
	NoticeAfterClose  NoticeKind = "changed-after-close"
	NoticeOverwritten NoticeKind = "amendment-overwritten"
	NoticeUnapplied   NoticeKind = "amendment-not-applied"
	NoticeNotSigned   NoticeKind = "not-signed"
	NoticeUnverified  NoticeKind = "unverified"
	NoticeUnclear     NoticeKind = "unclear"
	NoticeUnreadable  NoticeKind = "unreadable"
	NoticeMissing     NoticeKind = "missing"
	NoticeJournal     NoticeKind = "journal"
	NoticeLost        NoticeKind = "lost-decisions"
	NoticeUnguarded   NoticeKind = "unguarded"
	NoticeWorkspace   NoticeKind = "workspace"
)

// Notice is something that the person should know, and that no row shows.
type Notice struct {
	Kind    NoticeKind
	Path    string
	Line    int
	Message string
	// ShutsGate is set when the gate stays closed for as long as this holds.
	ShutsGate bool
	// Once is set on one that asks for nothing, and need be read only once.
	Once bool
}

// String gives the notice with its file and line.
func (n Notice) String() string {
	switch {
	case n.Path == "":
		return n.Message
	case n.Line == 0:
		return n.Path + ": " + n.Message
	}
	return fmt.Sprintf("%s:%d: %s", n.Path, n.Line, n.Message)
}

// ReaderWarnings returns what the reader could not settle in the sources, as notices.
func ReaderWarnings(sources ...*Source) []Notice {
	var notices []Notice
	told := map[*contract.Document]bool{nil: true}
	for _, source := range sources {
		if source == nil || told[source.Document] {
			continue
		}
		told[source.Document] = true
		for _, w := range source.Document.Warnings {
			notices = append(notices, Notice{
				Kind: NoticeUnclear, Path: source.Path, Line: w.Line, Message: w.Message,
			})
		}
	}
	return notices
}
