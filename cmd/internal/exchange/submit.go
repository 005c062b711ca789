package exchange

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/workspace"
)

// Submission is a file that an agent sends.
type Submission struct {
	Role     contract.Role
	Contract string
	// File is where to read Text from. It is empty when Text is given.
	File string
	Text []byte
	// Terms is the digest, or its prefix, of the terms that the agent read.
	Terms contract.Digest
}

// author is the agent that speaks in a role.
func author(role contract.Role) model.Party {
	if role == contract.RoleReview || role == contract.RoleGrade {
		return model.Evaluator
	}
	return model.Generator
}

// draft is a submission on its way into the workspace.
type draft struct {
	Submission
	ws *workspace.Workspace
	// to is nil for the first proposal of a contract.
	to *model.Contract
	// id and folder say where the file belongs.
	id, folder string
	format     contract.Format
	// source is File's path in the workspace, if it is there.
	source string
}

// Submit reads a submission, refuses it with a reason that lets the agent mend
// it, or else writes it under its conventional name.
func (x Exchange) Submit(ctx context.Context, sub Submission) (output.Submitted, error) {
	d, err := x.newDraft(ctx, sub)
	if err != nil {
		return output.Submitted{}, err
	}
	doc, err := d.validate()
	if err != nil {
		return output.Submitted{}, err
	}
	path, err := d.write(doc)
	if err != nil {
		return output.Submitted{}, err
	}
	return d.receipt(ctx, path, doc)
}

func (x Exchange) newDraft(ctx context.Context, sub Submission) (*draft, error) {
	if err := requireRole(author(sub.Role), "send a "+string(sub.Role)); err != nil {
		return nil, err
	}
	if x.Env.ReadOnly {
		return nil, cmdenv.No("--read-only writes nothing, so the %s was not sent", sub.Role)
	}
	ws, err := x.Env.Open()
	if err != nil {
		return nil, err
	}
	d := &draft{Submission: sub, ws: ws}
	if d.source, err = x.load(ws, &d.Submission); err != nil {
		return nil, err
	}
	d.format = cmp.Or(formatOf(d.File), guessFormat(d.Text))
	snap, err := ws.Refresh(ctx)
	if err != nil {
		return nil, err
	}
	return d, d.findContract(snap)
}

// requireRole refuses what belongs to one agent when $PARLEY_ROLE names the other.
func requireRole(agent model.Party, action string) error {
	role, err := cmdenv.Role()
	if err == nil && role != model.Nobody && role != agent {
		return cmdenv.No("only the %s may %s, and you are the %s; wait for your turn with `parley wait --as %s`",
			agent, action, role, role)
	}
	return err
}

// write stamps the file and puts it in place, provided that the terms have not
// changed since it was checked. It returns the path.
func (d *draft) write(doc *contract.Document) (string, error) {
	if d.Role != contract.RoleProposal && slices.Contains(d.to.Files, d.source) {
		// A copy would count as a second reply, and a second grade as a new attempt.
		return d.source, nil
	}
	data, readable := stamp(doc, d.ws.Config().ReadOptions(doc.Path), d.fields(doc)...)
	if !readable {
		return "", d.refuse(doc, 0, "this does not read as a "+string(d.Role))
	}
	if d.repeatsTerms(doc) && model.VersionOf(data) == d.to.Latest().Proposal.Version {
		// The very same bytes under a second name are a copy, not an answer.
		data = append(data, '\n')
	}
	var path string
	err := d.ws.WriteFile(func(snap *model.Snapshot) (string, []byte, error) {
		if err := d.requireSameTerms(snap); err != nil {
			return "", nil, err
		}
		path = d.destination(doc)
		return path, data, nil
	})
	return path, err
}

func (d *draft) fields(doc *contract.Document) []field {
	fields := []field{{"role", string(d.Role)}}
	if d.Role != contract.RoleProposal && d.to.Terms != "" {
		fields = append(fields, field{"terms", string(d.to.Terms)})
	}
	// The units of one file are contracts of their own, which one id would merge.
	if !slices.ContainsFunc(doc.Parts, func(p contract.Part) bool { return p.Contract != "" || p.Unit != "" }) {
		fields = append(fields, field{"contract", d.id})
	}
	return fields
}

func (d *draft) requireSameTerms(snap *model.Snapshot) error {
	if d.to == nil {
		return nil
	}
	now, err := snap.Find(string(d.to.Key))
	if err == nil && now.Terms != d.to.Terms {
		return d.staleError(d.to.Terms, now)
	}
	return err
}

func (d *draft) receipt(ctx context.Context, path string, doc *contract.Document) (output.Submitted, error) {
	snap, err := d.ws.Refresh(ctx)
	if err != nil {
		return output.Submitted{}, fmt.Errorf("%s is written, but: %w", path, err)
	}
	var holders []*model.Contract
	for _, s := range snap.Contracts {
		if !slices.Contains(s.Files, path) {
			continue
		}
		c, err := d.ws.Contract(s.Key)
		if err != nil {
			return output.Submitted{}, fmt.Errorf("%s is written, but: %w", path, err)
		}
		holders = append(holders, c)
	}
	if len(holders) == 0 {
		const format = "%s is written, but belongs to no contract; `parley doctor` says why"
		return output.Submitted{}, fmt.Errorf(format, path)
	}
	forgetFetched(d.ws, holders[0], author(d.Role))
	receipt := output.NewSubmitted(d.Role, path, holders, doc.Warnings, agenttext.Next(holders[0], author(d.Role)))
	receipt.ReadBack = agenttext.ReadBack(holders[0], path)
	receipt.Unguarded = noteUnguarded(d.ws)
	if d.Role == contract.RoleProposal {
		receipt.Carried = output.NewCarried(snap.CarriedTo(&holders[0].Summary))
		receipt.Guidance = Guidance(d.ws, snap, &holders[0].Summary)
	}
	if d.source != "" && d.source != path {
		receipt.Draft = d.source
	}
	return receipt, nil
}
