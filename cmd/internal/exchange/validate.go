package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/model"
	"parley/model/agenttext"
)

// shortestPrefix is how much of a digest it takes to name terms.
const shortestPrefix = 6

// expectedForm shows an agent the least that a file in each role must hold.
func expectedForm(role contract.Role) string {
	switch role {
	case contract.RoleProposal:
		return "A proposal needs a list under `## Acceptance criteria`, " +
			"with lines such as `- **C1** Delete removes the selected tile`. `parley new` prints one."
	case contract.RoleReview:
		return "A review needs a line `Verdict: accept` or `Verdict: revise`, " +
			"and takes lines such as `- **C2** OBJECT: why`."
	case contract.RoleGrade:
		return "A grade needs a line `Verdict: PASS` or `Verdict: FAIL`, " +
			"and lines such as `- **C1** PASS` or `- **C2** FAIL: what you saw`."
	default:
		return "`parley new --kind handoff` prints a handoff to fill in."
	}
}

// validate reads the draft under the name that it will have, and refuses what
// would not count once it was written.
func (d *draft) validate() (*contract.Document, error) {
	if d.to != nil && (d.to.State == model.StateAccepted || d.to.State == model.StateDropped) {
		return nil, cmdenv.No("%s is %s, and only the person reopens it; new work needs a new id", d.id, d.to.State)
	}
	doc, err := d.read()
	if err != nil {
		return nil, err
	}
	if len(doc.Parts) == 0 {
		return nil, d.refuse(doc, 0, "this does not read as a "+string(d.Role)+": "+doc.Reason)
	}
	for i := range doc.Parts {
		if err := d.validatePart(doc, &doc.Parts[i]); err != nil {
			return nil, err
		}
	}
	return doc, d.validateTerms(doc)
}

func (d *draft) read() (*contract.Document, error) {
	doc, err := d.readAs(d.format)
	guessedYAML := d.File == "" && d.format == contract.FormatYAML && d.Role != contract.RoleHandoff
	if guessedYAML && !hasParts(doc, err) {
		// Markdown may open with a label too.
		if markdown, markdownErr := d.readAs(contract.FormatMarkdown); hasParts(markdown, markdownErr) {
			return markdown, nil
		}
		d.format = contract.FormatYAML
	}
	if unreadable, ok := errors.AsType[*contract.Error](err); ok {
		return nil, d.refuse(&contract.Document{}, unreadable.Line, unreadable.Cause)
	}
	return doc, err
}

func hasParts(doc *contract.Document, err error) bool { return err == nil && len(doc.Parts) > 0 }

// readAs reads the text in one format. The command's role is forced on it only
// if the text shows no role of its own; the stamp then writes that role in.
func (d *draft) readAs(format contract.Format) (*contract.Document, error) {
	d.format = format
	name := d.fileName(0)
	opts := d.ws.Config().ReadOptions(name)
	doc, err := contract.Read(name, d.Text, opts)
	if err != nil || len(doc.Parts) > 0 || strings.TrimSpace(doc.Text) == "" {
		return doc, err
	}
	opts.Role = d.Role
	return contract.Read(name, d.Text, opts)
}

func (d *draft) validatePart(doc *contract.Document, part *contract.Part) error {
	marked := func(c contract.Criterion) bool { return c.Mark != "" || c.Score != nil }
	var problem string
	switch {
	case part.Role != d.Role:
		problem = fmt.Sprintf("this reads as a %s, and only a %s belongs here", part.Role, d.Role)
	case part.Contract != "" && canonicalID(part.Contract) != canonicalID(d.id):
		problem = fmt.Sprintf("this says that it belongs to %s, not to %s", part.Contract, d.id)
	case d.Role == contract.RoleProposal && len(part.Criteria) == 0:
		problem = "this proposal has no criteria"
	case d.Role == contract.RoleReview && part.Verdict == "":
		problem = "this review has no clear verdict"
	case d.Role == contract.RoleGrade && part.Verdict == "" && !slices.ContainsFunc(part.Criteria, marked):
		problem = "this grade marks no criterion and has no clear verdict"
	default:
		return nil
	}
	return d.refuse(doc, part.Line, problem)
}

// refuse names the place and the cause, all that the reader found unclear, and
// the form that is expected.
func (d *draft) refuse(doc *contract.Document, line int, problem string) error {
	name := cmp.Or(d.File, "the text")
	lines := []string{cmdenv.Place(name, line) + ": " + problem}
	for _, unclear := range doc.Warnings {
		lines = append(lines, cmdenv.Place(name, unclear.Line)+": "+unclear.Message)
	}
	return cmdenv.No("%s\nNothing was written. %s", strings.Join(lines, "\n"), expectedForm(d.Role))
}

// validateTerms refuses a reply to terms that have since changed. Stamping it with
// the new ones would make it agree to what its author never read.
func (d *draft) validateTerms(doc *contract.Document) error {
	if d.to == nil || d.to.Terms == "" {
		return nil
	}
	named := []contract.Digest{d.Terms}
	for _, part := range doc.Parts {
		if d.Role != contract.RoleProposal {
			named = append(named, part.Answers)
		}
	}
	if cmp.Or(named...) == "" {
		if err := d.validateRound(doc); err != nil {
			return err
		}
		named = append(named, lastFetched(d.ws, d.to, author(d.Role)))
	}
	for _, digest := range named {
		if digest != "" && len(digest) < shortestPrefix {
			return cmdenv.Usage("%s is too short to name terms: give at least %d digits", digest, shortestPrefix)
		}
		if !strings.HasPrefix(string(d.to.Terms), strings.ToLower(string(digest))) {
			return d.staleError(digest, &d.to.Summary)
		}
	}
	return nil
}

// validateRound refuses a review that names a round before the latest.
func (d *draft) validateRound(doc *contract.Document) error {
	latest := d.to.Latest().Proposal
	if d.Role != contract.RoleReview || latest == nil {
		return nil
	}
	stated := doc.Parts[len(doc.Parts)-1].Round
	if stated == 0 || stated >= cmp.Or(latest.Part.Round, len(d.to.Rounds)) {
		return nil
	}
	return d.staleError(contract.Digest(fmt.Sprintf("of round %d", stated)), &d.to.Summary)
}

func (d *draft) staleError(answered contract.Digest, now *model.Summary) error {
	return cmdenv.No("this %s answers the terms %s, which have since changed. Nothing was written.\n"+
		"Read them again in %s (`parley diff %s` shows what changed), then answer the terms %s: "+
		"name them with --terms, and in the text's `terms:` field if it has one.",
		d.Role, agenttext.Short(answered), now.Proposal, d.Contract, agenttext.Short(now.Terms))
}
