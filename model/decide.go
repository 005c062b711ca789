package model

import (
	"strings"

	"parley/contract"
)

// Decide holds the rules for every decision. The contract must be derived from
// the files as they are now; it is nil for an exemption. A refusal is a
// *RefusedError.
func Decide(c *Contract, req Request, env DecisionEnv) (Outcome, error) {
	d := &Decision{Kind: req.Kind, Note: strings.TrimSpace(req.Note)}
	out := Outcome{Event: Event{Time: env.Now, Actor: env.Actor, Decision: d}}
	if req.Kind == DecideExempt {
		if req.For > 0 {
			d.Until = env.Now.Add(req.For).UTC()
		}
		return out, nil
	}
	if c == nil {
		return Outcome{}, notAllowed("there is no such contract")
	}
	if err := c.validate(req, d.Note); err != nil {
		return Outcome{}, err
	}
	c.recordVersions(d)
	var err error
	if out.Write, err = c.complete(d, req, env); err != nil {
		return Outcome{}, err
	}
	return out, nil
}

// validate refuses a request that rests on something other than what stands now.
func (c *Contract) validate(req Request, note string) error {
	approves := req.Kind == DecideApprove
	saysYes := approves || req.Kind == DecideAccept
	switch {
	case req.Saw.Terms != c.Basis.Terms:
		return refuse(RefusedChanged, "the terms changed after they were shown")
	case req.Saw.Work != c.Basis.Work:
		return refuse(RefusedChanged, "the handoff or grade changed after it was shown")
	case approves && req.Saw.Addenda != c.Basis.Addenda:
		return refuse(RefusedChanged, "the generator added a note after the terms were shown")
	case saysYes && req.Saw.Unreadable != c.Basis.Unreadable:
		return refuse(RefusedChanged, "the files that cannot be read changed after they were shown")
	case approves && req.Saw.Dispute != c.Basis.Dispute && c.Latest().Verdict != contract.VerdictAccept:
		return refuse(RefusedChanged, "a new review arrived after the terms were shown")
	}
	if err := c.Allowed(req.Kind); err != nil {
		return err
	}
	if against := c.NeedsReason(req); against != "" && note == "" {
		return refuse(RefusedNeedsReason, "this takes a reason: "+against)
	}
	return nil
}

// recordVersions notes in a decision the versions that it was made on.
func (c *Contract) recordVersions(d *Decision) {
	now := c.latest()
	if p := now.proposal; p != nil {
		d.Path = p.Path
		d.Unit = p.Part.Unit
		d.Version = p.Version
	}
	if a := now.openAttempt(); a != nil {
		d.Work = a.versions()
	}
}

// complete fills in what is particular to each kind of decision.
func (c *Contract) complete(d *Decision, req Request, env DecisionEnv) (*Write, error) {
	var err error
	switch req.Kind {
	case DecideApprove:
		d.Shown = shown(c.Latest().Proposal.Part)
		d.Covers = req.Covers
		d.Unreadable = c.held.holders
	case DecideLink:
		err = c.link(d, req)
	case DecideReturn:
		d.Subject = c.Subject(req)
		d.Findings = req.Findings
		if d.Subject != SubjectTerms && (d.Subject != SubjectWork || c.OpenAttempt() == nil) {
			err = notAllowed("no work has been delivered under these terms")
		}
	case DecideMark:
		d.Mark = req.Mark
		d.Tree = req.Code.Tree
		if req.Mark != contract.MarkPass && req.Mark != contract.MarkFail {
			return nil, notAllowed("a mark is pass or fail")
		}
		d.Criterion, _, err = c.citeCurrent(req.Thread)
	case DecideAccept:
		d.Findings = req.Findings
		d.Tree = req.Code.Tree
		d.Evidence = req.Evidence
		d.Unreadable = c.held.holders
	case DecideComment, DecideCarry:
		d.Asks = req.Asks
		d.Criterion, err = c.citeAny(req.Thread)
	case DecideWaive:
		d.Rule = req.Rule
		if d.Rule == "" {
			return nil, notAllowed("a waiver names a rule")
		}
		d.Criterion, err = c.citeAny(req.Thread)
	case DecideEscalate:
		d.Owner = strings.TrimSpace(req.Owner)
	case DecideAmend:
		return c.amend(d, req, env)
	case DecideUndo:
		return c.undo(d, env)
	case DecideResume, DecideRevoke, DecideDrop, DecideExempt:
	}
	return nil, err
}

func shown(p *contract.Part) []string {
	var fingerprints []string
	for _, list := range append([]contract.List{{Criteria: p.Criteria}}, p.Rivals...) {
		for i := range list.Criteria {
			fingerprints = append(fingerprints, shownAs(&list.Criteria[i]))
		}
	}
	return fingerprints
}
