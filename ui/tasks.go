package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/ui/decide"
)

type tasksLoaded struct {
	ticket int
	// first is set on the load that the keys wait for.
	first bool
	then  func([]*model.Contract)
	tasks []*model.Contract
	err   error
}

// approveBreakdown holds the keys that follow until its summary is open.
func (a *app) approveBreakdown(f *decide.Flow) {
	a.preparing = true
	a.loadTasks(tasksLoaded{first: true, then: f.ApproveBreakdown})
}

// Tasks loads every task of the selected one's breakdown.
func (a *app) Tasks(then func([]*model.Contract)) { a.loadTasks(tasksLoaded{then: then}) }

func (a *app) loadTasks(msg tasksLoaded) {
	var tasks []model.Key
	if breakdown := a.board.Breakdown(a.ref); breakdown != nil {
		for i := range breakdown.Tasks {
			tasks = append(tasks, breakdown.Tasks[i].Key)
		}
	}
	a.tasksTicket++
	msg.ticket, msg.tasks = a.tasksTicket, make([]*model.Contract, len(tasks))
	ws := a.source().Workspace
	a.run(func() tea.Msg {
		for i := 0; i < len(tasks) && msg.err == nil; i++ {
			msg.tasks[i], msg.err = ws.Contract(tasks[i])
		}
		return msg
	})
}

func (a *app) takeTasks(msg tasksLoaded) {
	if msg.first {
		a.preparing = false
	} else if msg.ticket != a.tasksTicket {
		return
	}
	if msg.err != nil {
		a.Refuse(msg.err.Error())
		return
	}
	msg.then(msg.tasks)
}
