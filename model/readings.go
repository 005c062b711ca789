package model

import (
	"slices"

	"parley/contract"
)

// readings reads each version once in a replay.
type readings struct {
	source func(path string, version VersionID) (*contract.Document, error)
	cache  map[FileVersion]reading
}

type reading struct {
	doc *contract.Document
	err error
}

func (r readings) read(path string, version VersionID) (*contract.Document, error) {
	at := FileVersion{path, version}
	got, ok := r.cache[at]
	if !ok {
		got.doc, got.err = r.source(path, version)
		r.cache[at] = got
	}
	return got.doc, got.err
}

// parts returns the contract's parts in a version, or none if it cannot be read.
func (r readings) parts(seen *Seen) []*contract.Part {
	doc, err := r.read(seen.Path, seen.Version)
	if err != nil {
		return nil
	}
	return partsOf(doc, seen.Unit)
}

// termsOf reads the version that a decision was made on with today's reader.
func (r readings) termsOf(d *Decision) (contract.Digest, error) {
	if d.Version == "" {
		return "", nil
	}
	doc, err := r.read(d.Path, d.Version)
	if err != nil {
		return "", err
	}
	if wording := lastWording(partsOf(doc, d.Unit)); wording != nil {
		return wording.Terms, nil
	}
	return "", nil
}

// partsOf picks the parts of a document that belong to one contract.
func partsOf(doc *contract.Document, unit string) []*contract.Part {
	if unit == "" {
		unit = onlyUnit(doc)
	}
	var parts []*contract.Part
	for i := range doc.Parts {
		if p := &doc.Parts[i]; p.Unit == "" || p.Unit == unit {
			parts = append(parts, p)
		}
	}
	return parts
}

// onlyUnit returns the unit of a document that has exactly one, else "".
func onlyUnit(doc *contract.Document) string {
	unit := ""
	for i := range doc.Parts {
		if u := doc.Parts[i].Unit; u != "" {
			if unit != "" && unit != u {
				return ""
			}
			unit = u
		}
	}
	return unit
}

// isWording tells a proposal from a generator's addendum, which restates no terms.
func isWording(p *contract.Part) bool { return p.Role == contract.RoleProposal && p.Terms != "" }

func lastWording(parts []*contract.Part) *contract.Part {
	for _, p := range slices.Backward(parts) {
		if isWording(p) {
			return p
		}
	}
	return nil
}
