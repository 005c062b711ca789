package model

import (
	"fmt"
	"strings"

	"parley/contract"
	"parley/contract/english"
)

// longestLabel is how much of its text names a criterion that has no id.
const longestLabel = 40

// Describe says in a line what a decision did, such as "marked C3 FAIL: no undo".
func (d *Decision) Describe() string {
	text := d.action()
	if note := strings.Join(strings.Fields(d.Note), " "); note != "" {
		text += ": " + note
	}
	return text
}

func (d *Decision) action() string {
	name := d.Criterion.name()
	switch d.Kind {
	case DecideApprove:
		return "approved the terms"
	case DecideReturn:
		return "returned the " + string(d.Subject)
	case DecideAmend:
		return d.Amendment.action(name)
	case DecideMark:
		return "marked " + name + " " + strings.ToUpper(string(d.Mark))
	case DecideComment:
		if d.Asks != "" {
			return "asked the " + string(d.Asks) + " about " + name
		}
		return "commented on " + name
	case DecideCarry:
		if d.Criterion == nil {
			return "carried a note forward"
		}
		return "carried " + name + " forward"
	case DecideLink:
		if d.Unlinks {
			return "removed the link to " + quoted(d.Item.Label)
		}
		return "linked " + name + " to " + quoted(d.Item.Label)
	case DecideAccept:
		return "accepted the work"
	case DecideEscalate:
		return strings.TrimSuffix("escalated to "+d.Owner, " to ")
	case DecideResume:
		return "let the agents go on"
	case DecideRevoke:
		return "revoked the approval"
	case DecideDrop:
		return "dropped the contract"
	case DecideWaive:
		return "waived " + string(d.Rule) + " for " + name
	case DecideExempt:
		if d.Until.IsZero() {
			return "ended the exemption"
		}
		return "exempted work until " + d.Until.UTC().Format("2006-01-02 15:04 UTC")
	case DecideUndo:
		return "undid"
	}
	return string(d.Kind)
}

func (a *Amendment) action(name string) string {
	switch {
	case a == nil:
		return "amended " + name
	case a.Op == contract.EditAdd:
		return "added " + quoted(a.After)
	case a.Op == contract.EditStrike:
		return "struck " + name
	case a.Check != nil && *a.Check == "" && a.After == a.Before:
		return "removed the check of " + name
	case a.Check != nil && a.After == a.Before:
		return "amended the check of " + name + " to " + quoted(*a.Check)
	}
	return "amended " + name + " to " + quoted(a.After)
}

func (s *Said) describe() string {
	verb := " said of "
	if s.Asks {
		verb = " asked about "
	}
	return "the " + string(s.By) + verb + s.Criterion.name() + ": " + strings.Join(strings.Fields(s.Text), " ")
}

func (c *Cited) name() string {
	switch {
	case c == nil:
		return "the contract"
	case c.ID != "" && strings.Trim(c.ID, "0123456789.") == "":
		return "criterion " + c.ID
	case c.ID != "":
		return c.ID
	}
	return quoted(english.Clip(c.Text, longestLabel))
}

func quoted(text string) string { return `"` + text + `"` }

func (x *Receipt) describe() string {
	where := ""
	switch x.Mode {
	case RunBaseline:
		where = " on the base commit"
	case RunCombined:
		where = " combined with " + strings.Join(x.With, ", ")
	case RunHere:
	}
	if x.NotRun {
		return fmt.Sprintf("could not run `%s`%s", x.Command, where)
	}
	if x.TimedOut {
		return fmt.Sprintf("ran `%s`%s: timed out", x.Command, where)
	}
	return fmt.Sprintf("ran `%s`%s: exit %d", x.Command, where, x.ExitStatus)
}

func (x *Archive) describe() string {
	if x.Undone {
		return "moved the files back from the archive"
	}
	return "archived the files"
}
