// Package brief words a contract's standing for agents. It is pure, and none
// of its text names a command that decides for the person.
package brief

import "parley/model"

// Signoff is the content of a contract's sign-off file.
func Signoff(c *model.Contract) string { return "unbuilt" }

// For tells an agent what it needs: the contract, the objections, the person's
// notes and amendments, the failed criteria, and its next step.
func For(c *model.Contract, agent model.Party) string { return "unbuilt" }

// Nudge is a short message for the person to paste to an agent that is not listening.
func Nudge(c *model.Contract, agent model.Party) string { return "unbuilt" }
