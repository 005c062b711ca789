package cmdenv

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"parley/model"
	"parley/model/workspace"
)

// Derive returns in full the contract that Resolve picks.
func Derive(ws *workspace.Workspace, snap *model.Snapshot, name string) (*model.Contract, error) {
	found, err := Resolve(snap, name)
	if err != nil {
		return nil, err
	}
	return ws.Contract(found.Key)
}

// Resolve finds a contract by name. With none it takes $PARLEY_CONTRACT, else
// the current contract, else the only one.
func Resolve(snap *model.Snapshot, name string) (*model.Summary, error) {
	all := make([]*model.Summary, len(snap.Contracts))
	for i := range all {
		all[i] = &snap.Contracts[i]
	}
	if name = Named(name); name != "" {
		found, err := snap.Find(name)
		if IsUnknown(err) && len(all) > 0 {
			err = fmt.Errorf("%w; the workspace has %s", err, names(snap, all))
		}
		return found, err
	}
	candidates := snap.Current()
	if len(candidates) == 0 {
		candidates = all
	}
	switch len(candidates) {
	case 0:
		return nil, No("there is no contract in this workspace")
	case 1:
		return candidates[0], nil
	}
	return nil, Usage("name a contract: %s", names(snap, candidates))
}

func names(snap *model.Snapshot, contracts []*model.Summary) string {
	const most = 8
	var listed []string
	for _, c := range contracts[:min(len(contracts), most)] {
		listed = append(listed, Name(snap, c))
	}
	if len(contracts) > most {
		listed = append(listed, fmt.Sprintf("and %d more", len(contracts)-most))
	}
	return strings.Join(listed, ", ")
}

// Named returns name or, if that is empty, $PARLEY_CONTRACT.
func Named(name string) string {
	if name == "" {
		return os.Getenv("PARLEY_CONTRACT")
	}
	return name
}

// Name is the shortest name that finds this contract and no other.
func Name(snap *model.Snapshot, c *model.Summary) string {
	for _, name := range []string{c.ID, c.Home + "/" + c.ID} {
		if found, err := snap.Find(name); err == nil && found.Key == c.Key {
			return name
		}
	}
	return string(c.Key)
}

// FindRow finds a criterion by its id, or by its position as 3 or #3. One that the
// latest round removed is found by id alone.
func FindRow(c *model.Contract, ref string) (model.Row, error) {
	var current, named, removed []model.Row
	for _, row := range c.Latest().Rows {
		if row.Criterion == nil {
			continue
		}
		matches := ref != "" && strings.EqualFold(row.Criterion.ID, ref)
		if row.Change != model.ChangeRemoved {
			current = append(current, row)
		}
		if matches && row.Change == model.ChangeRemoved {
			removed = append(removed, row)
		} else if matches {
			named = append(named, row)
		}
	}
	position, _ := strconv.Atoi(strings.TrimPrefix(ref, "#")) // What is no number is no position.
	switch {
	case len(named) > 1:
		const ambiguous = "%d criteria are labelled %s; name one by its position, as '#3'"
		return model.Row{}, Usage(ambiguous, len(named), ref)
	case len(named) == 1:
		return named[0], nil
	case position >= 1 && position <= len(current):
		return current[position-1], nil
	case len(removed) > 0:
		return removed[len(removed)-1], nil
	}
	return model.Row{}, Usage("%s has no criterion %s; `parley show %[1]s` lists them", c.ID, ref)
}
