package exchange

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/realpath"
	"parley/contract"
	"parley/model"
	"parley/model/grouping"
)

const longestID = 100

// findContract finds the contract that the draft is for, or picks the folder for a new one.
func (d *draft) findContract(snap *model.Snapshot) error {
	if d.Contract == "" {
		return CheckID(d.Contract)
	}
	found, err := cmdenv.Resolve(snap, d.Contract)
	if cmdenv.IsUnknown(err) && d.Role == contract.RoleProposal {
		d.id = d.Contract
		d.folder = "."
		if current := snap.Current(); len(current) > 0 && !current[0].Archived && current[0].Proposal != d.source {
			d.folder = sharedFolder(current[0])
		}
		return CheckID(d.Contract)
	}
	if err != nil {
		return err
	}
	d.id = found.ID
	d.folder = folderOf(found)
	d.to, err = d.ws.Contract(found.Key)
	return err
}

func folderOf(s *model.Summary) string {
	if s.Proposal == "" && len(s.Files) > 0 {
		return path.Dir(s.Files[0])
	}
	return path.Dir(s.Proposal)
}

// sharedFolder is where the next contract goes: beside this one, unless this
// one has a folder of its own, such as sprints/03.
func sharedFolder(s *model.Summary) string {
	folder := folderOf(s)
	if name := path.Base(folder); name == s.ID || strings.ContainsFunc(name, unicode.IsDigit) {
		return path.Dir(folder)
	}
	return folder
}

// CheckID refuses an id that is not safe as the start of a file name.
func CheckID(id string) error {
	if id == "" || len(id) > longestID || id != fileSafe(id) {
		return cmdenv.Usage("%q is not a valid contract id: use up to %d letters, digits, dots, dashes "+
			"and underscores, as in sprint-3", id, longestID)
	}
	return nil
}

func fileSafe(id string) string {
	safe := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.", r) {
			return r
		}
		return '-'
	}, id)
	return strings.TrimLeft(strings.ReplaceAll(safe, "..", "-"), "-_.")
}

// canonicalID is the id that grouping gives a contract which calls itself label.
func canonicalID(label string) string {
	file := grouping.File{Path: "contract.md", Heads: []grouping.Head{{Role: contract.RoleProposal, Contract: label}}}
	if groups := grouping.Sort([]grouping.File{file}, nil); len(groups) == 1 {
		return groups[0].ID
	}
	return label
}

// fileName is the draft's file name, with a number if n is above 0.
func (d *draft) fileName(n int) string {
	word := string(d.Role)
	if d.Role == contract.RoleProposal {
		word = "contract"
	}
	if n > 0 {
		word = fmt.Sprintf("%s-%d", word, n)
	}
	return path.Join(d.folder, fileSafe(d.id)+"-"+word+extension(d.format))
}

// destination is the path to write. Nothing is replaced but the proposal's own file.
func (d *draft) destination(doc *contract.Document) string {
	n := 1
	switch {
	case d.repeatsTerms(doc):
		// Overwriting the old file would change nothing, and the turn would
		// stay with the generator for ever.
		n = max(len(d.to.Rounds), d.to.Latest().Proposal.Part.Round) + 1
	case d.Role == contract.RoleProposal && d.replacesProposal():
		return d.to.Proposal
	case d.Role == contract.RoleProposal && (!d.exists(d.fileName(0)) || d.fileName(0) == d.source):
		return d.fileName(0)
	case d.to == nil:
	case d.Role == contract.RoleProposal:
		n = len(d.to.Rounds) + 1
	case d.Role == contract.RoleReview:
		n = len(d.to.Rounds)
	case d.to.State == model.StateDelivered && d.Role == contract.RoleGrade:
		n = len(d.to.Attempts)
	default:
		n = len(d.to.Attempts) + 1
	}
	for d.taken(d.fileName(n)) {
		n++
	}
	return d.fileName(n)
}

// repeatsTerms reports whether a proposal answers a request for changes with the same terms.
func (d *draft) repeatsTerms(doc *contract.Document) bool {
	if d.Role != contract.RoleProposal || d.to == nil {
		return false
	}
	return d.to.State == model.StateRevising && doc.Parts[len(doc.Parts)-1].Terms == d.to.Terms
}

// replacesProposal reports whether the draft may overwrite the proposal's file,
// which must hold nothing else and must not be the draft's own source.
func (d *draft) replacesProposal() bool {
	if d.to == nil || d.to.Latest().Proposal == nil {
		return false
	}
	if d.to.Proposal == d.source || !slices.Contains(d.to.Files, d.to.Proposal) {
		return false
	}
	doc := d.to.Latest().Proposal.Document
	return doc.Format == d.format && len(doc.Parts) == 1
}

// taken reports whether a name is in use in any format.
func (d *draft) taken(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return d.exists(stem+".md") || d.exists(stem+".json") || d.exists(stem+".yaml")
}

func (d *draft) exists(name string) bool {
	return realpath.Exists(filepath.Join(d.ws.Root(), filepath.FromSlash(name)))
}
