package model

import "fmt"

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
