package model

import (
	"slices"
	"time"

	"parley/contract"
)

// survey is what the replay must know of a journal's later events before it
// plays the earlier ones.
type survey struct {
	// void says why each decision that does not count does not.
	void map[EventID]string
	// withdrawn holds the versions that were only ever grouped here by mistake.
	withdrawn map[*Seen]bool
	// fullestGrade shows which of a proposal's lists was meant. It may be nil.
	fullestGrade *contract.Part
	// fromZero holds the roles whose first round is called 0.
	fromZero   map[contract.Role]bool
	firstSight FirstSight
}

// seenVersion is a version, and the contract's parts in it.
type seenVersion struct {
	*Event
	parts []*contract.Part
}

// surveyJournal walks the events once.
func surveyJournal(in Input, versions readings) survey {
	s := survey{withdrawn: map[*Seen]bool{}, fromZero: map[contract.Role]bool{}}
	events := in.Journal.Events
	voids := newVoidFinder(in.Trusted)
	var seenVersions []seenVersion
	worked := false
	for i := range events {
		e := &events[i]
		voids.add(e)
		switch {
		case e.Seen != nil:
			seenVersions = append(seenVersions, seenVersion{e, versions.parts(e.Seen)})
		case e.Removed != nil && e.Removed.Regrouped:
			s.withdraw(seenVersions, e.Removed.Path)
		case e.Removed == nil && e.Delivery == nil && !e.isLink():
			worked = true
		}
	}
	s.void = voids.finish(events)
	for i, version := range seenVersions {
		if s.withdrawn[version.Seen] {
			seenVersions[i].parts = nil
		}
		s.noteParts(seenVersions[i].parts)
	}
	if len(events) > 0 && events[0].Seen != nil && events[0].Seen.Found {
		s.firstSight = firstSightOf(seenVersions)
		s.firstSight.Untouched = s.firstSight.Untouched && !worked
	}
	return s
}

func (s *survey) withdraw(seenVersions []seenVersion, path string) {
	for _, version := range seenVersions {
		if version.Seen.Path == path {
			s.withdrawn[version.Seen] = true
		}
	}
}

func (s *survey) noteParts(parts []*contract.Part) {
	for _, p := range parts {
		if p.RoundZero {
			s.fromZero[p.Role] = true
		}
		most := 0
		if s.fullestGrade != nil {
			most = len(s.fullestGrade.Criteria)
		}
		if p.Role == contract.RoleGrade && len(p.Criteria) > most {
			s.fullestGrade = p
		}
	}
}

// firstSightOf reads the versions of a contract that was there at Parley's first scan.
func firstSightOf(seenVersions []seenVersion) FirstSight {
	// The margin allows for file times that lag behind the clock.
	scanned := seenVersions[0].Time.Add(-time.Minute)
	sight := FirstSight{Untouched: true}
	known := map[string]bool{}
	for _, version := range seenVersions {
		// An old file that is only now grouped with the contract is no change.
		oldFile := !known[version.Seen.Path] && version.written().Before(scanned)
		if !version.Seen.Found && !oldFile {
			sight.Untouched = false
			continue
		}
		known[version.Seen.Path] = true
		sight.Built = sight.Built || slices.ContainsFunc(version.parts, isAboutABuild)
	}
	return sight
}

func isAboutABuild(p *contract.Part) bool {
	return p.Role == contract.RoleHandoff || p.Role == contract.RoleGrade
}

// countedFromOne returns a part with its stated round counted from 1. The part
// is shared with other readers of the file, so a changed one is a copy.
func (s *survey) countedFromOne(p *contract.Part) *contract.Part {
	if !s.fromZero[p.Role] || p.Round == 0 && !p.RoundZero {
		return p
	}
	shifted := *p
	shifted.Round++
	return &shifted
}

// withChosenList takes as the criteria the list that the person chose, else
// the one that the grade follows, else the reader's own choice.
func (s *survey) withChosenList(p *contract.Part, chosen string) *contract.Part {
	if len(p.Rivals) == 0 {
		return p
	}
	if chosen == "" && s.fullestGrade != nil {
		// A rival must be followed clearly, not just a little better.
		best := max(overlap(p.Criteria, s.fullestGrade.Criteria)+0.1, 0.5)
		for _, rival := range p.Rivals {
			if share := overlap(rival.Criteria, s.fullestGrade.Criteria); share > best {
				chosen = rival.Name
				best = share
			}
		}
	}
	if chosen == "" || chosen == p.List {
		return p
	}
	swapped := p.WithList(chosen)
	return &swapped
}

// overlap is the share of criteria and rows that find each other, from 0 to 1.
func overlap(criteria, rows []contract.Criterion) float64 {
	graded, placed := map[int]bool{}, 0
	for _, hits := range contract.Attach(criteria, rows) {
		placed += min(len(hits), 1)
		for _, i := range hits {
			graded[i] = true
		}
	}
	return float64(len(graded)+placed) / float64(len(criteria)+len(rows))
}
