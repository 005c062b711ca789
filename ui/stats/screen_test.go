package stats

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"parley/contract"
	"parley/model/worktest"
	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/screen/screentest"
	"parley/ui/theme"
)

const golden = ` Rounds to agreement                      Passed at the first attempt
 no data: no evaluator has accepted       0%, 0 of 1
 any terms                                passed       ...................... 0
                                          failed       ###################### 1

 The person overruled the evaluator       Are overrulings falling?
 50%, 1 of 2                              no data: it takes 6 decisions on what
 overruled    ###########........... 1    the evaluator judged
 upheld       ###########........... 1

 Handoffs that left context to rebuild    Green alone, red when combined
 0%, 0 of 1                               no data: no work has been run
 with a gap   ...................... 0    combined with another branch
 complete     ###################### 1

 From handoff to decision
 no data: no handoff has been
 accepted, returned or escalated

 Where you overruled the evaluator --------------------------------------------
 export C3: An empty list exports a header line
   evaluator pass: looks right
   you       fail: no header
`

func TestChartsAndTheExport(t *testing.T) {
	p := worktest.New(t)
	p.HandOff()
	p.Grade("PASS", "PASS", "PASS: looks right")
	p.Mark(0, contract.MarkPass, "")
	p.Mark(2, contract.MarkFail, "no header")
	env := screen.Env{
		Theme:     theme.New(theme.ASCII, theme.Terminal{Profile: termenv.Ascii}),
		Workspace: p.Workspace(), Width: 80, Height: 40,
	}
	env.Snapshot, _ = p.Look()
	host := &screentest.Host{}
	env.Host = host
	s := New()
	s.Show(env)
	if host.Step(); host.Step() {
		t.Error("it measures an unchanged workspace again")
	}
	var frame strings.Builder
	for _, line := range s.View() {
		frame.WriteString(strings.TrimRight(cells.Plain(line), " ") + "\n")
	}
	if frame.String() != golden {
		t.Errorf("frame:\n%s", frame.String())
	}
	for _, env.Width = range []int{1, 40, 60, 160} {
		s.Show(env)
		for _, line := range s.View() {
			if env.Width > 1 && cells.Width(line) > env.Width {
				t.Errorf("at %d columns: %q", env.Width, line)
			}
		}
	}
	if s.Act(keys.Copy); !strings.Contains(host.Copied, `"person":{"said":"fail","note":"no header"}`) {
		t.Errorf("copied %+v", host.Copied)
	}
}
