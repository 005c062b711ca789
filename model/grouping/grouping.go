// Package grouping decides which files make up which contract. It is pure.
package grouping

import (
	"parley/contract"
	"parley/model/config"
)

// File is the little that grouping needs to know of a file, small enough to cache.
type File struct {
	Path  string
	Heads []Head
}

// Head is what one part says about where it belongs.
type Head struct {
	Role     contract.Role
	Kind     contract.Kind
	Title    string
	Contract string
	Number   string
	Unit     string
}

// Describe reduces a reading to what grouping needs.
func Describe(doc *contract.Document) File {
	file := File{Path: doc.Path}
	for _, p := range doc.Parts {
		file.Heads = append(file.Heads, Head{p.Role, p.Kind, p.Title, p.Contract, p.Number, p.Unit})
	}
	return file
}

// Group is the files of one contract.
type Group struct {
	// ID is the label, such as "sprint-3". Two groups may share one.
	ID string
	// Home is the folder that tells apart groups with one ID, or "".
	Home    string
	Members []Member
}

// Member is a file, or one unit of a file, in a group.
type Member struct {
	Path string
	Unit string
	// Why names the rule that placed it.
	Why string
}

// Sort puts every file that has parts into groups, ordered by home and id.
func Sort(files []File, rules []config.Rule) []Group {
	return nil // unbuilt
}

// Same reports whether a proposal rewritten in place is still the same contract.
func Same(before, after *contract.Part) bool {
	return true // unbuilt
}
