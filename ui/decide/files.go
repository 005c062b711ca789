package decide

import (
	"strings"
	"time"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/dialog"
)

// do queues work that is no decision on one contract.
func (f *Flow) do(work func() (string, error)) {
	f.Host.Queue(Job{Workspace: f.Env.Workspace, Do: func() (string, *model.Contract, error) {
		done, err := work()
		return done, nil, err
	}})
}

// confirmJob queues work once the person confirms it.
func (f *Flow) confirmJob(title, verb, body string, work func() (string, error), others ...dialog.Answer) {
	yes := dialog.Answer{Key: "y", Verb: verb, Then: func() { f.do(work) }}
	f.Host.Open(&dialog.Confirm{
		Title: title, Body: dialog.Short(plainText(body)), Answers: append([]dialog.Answer{yes}, others...),
	})
}

// ChooseList picks which of a proposal's lists holds the criteria.
func (f *Flow) ChooseList() {
	c := f.Env.Contract
	part := c.Latest().Proposal.Part
	menu := []dialog.Choice{{Label: part.List, Aside: "in use", Disabled: "This list holds the criteria now."}}
	for _, rival := range part.Rivals {
		choose := func() (string, error) {
			return "The criteria are now those under " + rival.Name, f.Env.Workspace.ChooseList(c.ID, rival.Name)
		}
		items := english.Count(len(rival.Criteria), "item")
		menu = append(menu, dialog.Choice{Label: rival.Name, Aside: items, Pick: func() { f.do(choose) }})
	}
	f.Host.Open(dialog.NewMenu("Which list holds the criteria?", append(menu[1:], menu[0])))
}

// Archive moves a finished contract's files to completed/.
func (f *Flow) Archive() {
	c := f.Env.Contract
	files := sanitize.Text(strings.Join(c.Files, "\n"))
	body := "These move to completed/ beside them; unarchive moves them back.\n\n" + files
	f.confirmJob("Archive "+f.name()+"?", "archive", body, func() (string, error) {
		moves, err := f.Env.Workspace.Archive(c.Key)
		return "Archived " + english.Count(len(moves), "file"), err
	})
}

// Unarchive moves them back.
func (f *Flow) Unarchive() {
	f.do(func() (string, error) {
		moves, err := f.Env.Workspace.Unarchive(f.Env.Contract.Key)
		return "Moved " + english.Count(len(moves), "file") + " back", err
	})
}

// Restore puts back the decisions that went missing from the journals.
func (f *Flow) Restore(lost []model.Notice) {
	body := "Parley keeps a copy of your decisions outside the workspace. These are missing from the journals:\n"
	for _, n := range lost {
		body += "\n" + sanitize.Line(n.Message)
	}
	body += "\n\nIf this folder now holds another project, forget them instead; that cannot be undone."
	ws := f.Env.Workspace
	f.confirmJob("Restore the lost decisions?", "restore", body, func() (string, error) {
		n, err := ws.Restore()
		return "Restored " + english.Count(n, "decision"), err
	}, dialog.Answer{Key: "F", Verb: "forget them", Then: func() {
		f.do(func() (string, error) { return "Forgot the lost decisions", ws.ForgetLost() })
	}})
}

// Exempt lets agents edit without a contract for a stated time, or ends that.
func (f *Flow) Exempt() {
	exempt := func(span time.Duration, done, note string) {
		f.do(func() (string, error) {
			req := model.Request{Kind: model.DecideExempt, For: span, Note: note}
			_, err := f.Env.Workspace.Decide(model.WorkspaceKey, req)
			return done, err
		})
	}
	var menu []dialog.Choice
	if f.Env.Snapshot.ExemptUntil.After(f.Env.Now) {
		menu = append(menu, dialog.Choice{Label: "End the exemption now", Pick: func() {
			exempt(0, "The exemption has ended", "")
		}})
	}
	for _, minutes := range []int{15, 30, 60, 120} {
		span := english.Count(minutes, "minute")
		menu = append(menu, dialog.Choice{Label: span, Pick: func() {
			f.Host.Open(&dialog.Prompt{
				Title: "What is the quick job?", OneLine: true,
				About:  plainText("For " + span + ", agents may edit with no contract."),
				Submit: func(note string) { exempt(time.Duration(minutes)*time.Minute, "Exempt for "+span, note) },
			})
		}})
	}
	f.Host.Open(dialog.NewMenu("Exempt a quick job for", menu))
}
