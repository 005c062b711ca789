// Package person names the commands that only a person may run. It imports
// nothing of Parley's, so that any face can use it.
package person

// Commands returns their names.
func Commands() []string {
	return []string{
		"approve", "return", "amend", "mark", "comment", "accept", "escalate", "resume",
		"revoke", "drop", "waive", "exempt", "undo", "verify", "archive", "restore",
	}
}
