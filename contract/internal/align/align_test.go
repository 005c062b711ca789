package align

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

var stances = map[string]Stance{"object": Objects, "ok": Approves, "new": Requests, "pass": Passes, "fail": DoesNotPass}

// list reads lines of "id|text|mark|note|group".
func list(lines ...string) []Item {
	var out []Item
	for _, line := range lines {
		f := append(strings.Split(line, "|"), "", "", "", "")
		out = append(out, Item{ID: f[0], Text: f[1], Stance: stances[f[2]], Note: f[3], Group: f[4]})
	}
	return out
}

const (
	fill   = "Dragging with the rectangle tool fills every tile in the area"
	remove = "Delete removes the selected spawn point"
	undo   = "Undo restores a deleted spawn point"
	save   = "Saving a level writes its JSON file within 200 ms"
)

func editor() []Item { return list("C1|"+fill, "C2|"+remove, "C3|"+undo, "C4|"+save) }

func TestRounds(t *testing.T) {
	for _, tc := range []struct {
		name          string
		before, after []Item
		want          []int
	}{
		{"renumbered and reordered", editor(), list("C1|"+save, "C2|"+fill, "C3|"+remove), []int{3, 0, 1}},
		{"reworded under a new id", editor(), list("1|The rectangle tool fills all tiles of the dragged area",
			"2|Pressing Delete removes the active spawn point"), []int{0, 1}},
		{"shortened", editor(), list("|Rectangle tool fills", "|Undo restores"), []int{0, 2}},
		{"bound loosened", editor(), list("C4|Saving a level writes its JSON file within 2 s"), []int{3}},
		{"id handed to another criterion", editor(),
			list("C1|"+fill, "C2|Zoom keeps the cursor's tile in view"), []int{0, -1}},
		{"vague wording made exact", list("C1|Search works well"),
			list("C1|Search lists matching titles within 300 ms of the last key"), []int{0}},
		{"a neighbour does not inherit a dropped criterion", editor(),
			list("C1|"+fill, "C2|Undo restores the last deleted spawn point"), []int{0, 2}},
		{"copies follow their groups", list("1|Loads|||Home", "1|Loads|||Cart"), list("1|Loads|||Cart"), []int{1}},
		{"a name outlasts its text", list("login_flow|Works"),
			list("login_flow|A valid password opens the dashboard"), []int{0}},
		{"Chinese", list("1|用户可以删除选中的出生点", "2|保存关卡时写入文件"),
			list("1|保存关卡时在两秒内写入文件", "2|用户能够删除当前选中的出生点", "3|支持缩放画布"), []int{1, 0, -1}},
		{"a heavy rewording in place",
			list("|"+fill, "|Contrast between tile labels and the canvas meets WCAG AA (4.5:1 or more)", "|"+undo),
			list("|"+fill, "|Label text is easy to read against its background (pale on dark contrast)", "|"+undo),
			[]int{0, 1, 2}},
		{"another literal takes the number", list("1|"+fill, `2|Clicking the "Layers" menu link scrolls the page`),
			list("1|"+fill, `2|The menu has a link with the text "Help"`), []int{0, -1}},
		{"a check outlasts its text", []Item{{Text: "Zoom works", Check: "make zoom"}}, []Item{
			{Text: undo}, {Text: "The wheel zooms around the cursor in steps of 10%", Check: "make zoom"},
		}, []int{-1, 0}},
		{"nothing before", nil, list("C1|" + fill), []int{-1}},
	} {
		if got := Rounds(tc.before, tc.after); !reflect.DeepEqual(got, tc.want) {
			t.Errorf("%s: got %v, want %v", tc.name, got, tc.want)
		}
	}
}

func TestReplies(t *testing.T) {
	restarting := list("1|"+fill+"|||Tools", "2|"+remove+"|||Tools", "1|"+undo+"|||History", "2|"+save+"|||History")
	streams := list("|"+fill+"|||Workstream 1: Tools", "|"+remove+"|||Workstream 1: Tools",
		"|"+undo+"|||Workstream 2: History", "|"+save+"|||Workstream 2: History")
	checked := []Item{
		{Text: remove, Check: "grep -q remove history.py"}, {Text: undo, Check: "grep -q restore history.py"},
	}
	for _, tc := range []struct {
		name            string
		criteria, items []Item
		want            string
	}{
		{"spellings of an id", editor(), list("C2||pass", "C-02||pass", "2||pass",
			"Criterion 2||pass", "#2||pass", "|C2|pass"), "[[1] [1] [1] [1] [1] [1]]"},
		{"ids of other things", editor(), list("BUG-2||pass", "C9||pass", "AC2||pass"), "[[] [] []]"},
		{"an ambiguous number", list("FN-1|"+fill, "UI-1|"+undo, "UI-2|"+save),
			list("1||pass", "2||pass", "ui1||pass"), "[[] [] [1]]"},
		{"position without ids", list("|"+fill, "|"+undo), list("2||pass", "AC1||pass", "3||pass"), "[[1] [0] []]"},
		{"never position with ids", list("C5|"+fill, "C6|"+undo), list("2||pass"), "[[]]"},
		{"several ids", editor(), list("C-1/C-3||object", "C1, 2 and 4||pass", "C2-C4||pass"),
			"[[0 2] [0 1 3] [1 2 3]]"},
		{"ids restart, by group", restarting, list("2||pass||History", "1||pass"), "[[3] []]"},
		{"ids restart, by order", restarting, list("1||pass", "2||pass", "1||fail", "2||pass"), "[[0] [1] [2] [3]]"},
		{"ids restart, by path or text", restarting, list("2.1||pass", "2|Delete removes it|pass"), "[[2] [1]]"},
		{"a repeated row is not the next group's", restarting, list("1||pass", "1||pass"), "[[] []]"},
		{"a short second list", list("1|"+fill, "2|"+remove, "3|"+undo, "1|Break saving|||Should-not criteria"),
			list("C1||object", "SN1||pass", "C1||pass"), "[[0] [3] []]"},
		{"evidence in place of text", editor(), list("1|Saw the rectangle tool paint each tile, six times over|pass",
			"2|Key handler ran; point gone from spawn list; reload agrees|fail"), "[[0] [1]]"},
		{"a review of older numbers", editor(), list("C3|Zoom level|object", "C4|"+undo+"|ok",
			"||object|C3 is void", "C9||object|unlike C1"), "[[] [2] [] []]"},
		{"a label that fits two", list("C1|A win sets off a large confetti burst", "C2|Win confetti burst is blue"),
			list("C1|Win confetti burst|pass"), "[[0]]"},
		{"a list in the note", editor(),
			list("1||ok|Criteria 1, 3 and 4: fine", "2||ok|Like C1, C3: fine"), "[[0 2 3] [1]]"},
		{"text outranks a wrong id", editor(),
			list("C2|"+undo+"|pass", "C1|Level saving writes JSON file|pass"), "[[2] [3]]"},
		{"a shortened row", editor(),
			list("|Rectangle tool fills area|fail", "C4|Save|pass", "C3|Undo|pass"), "[[0] [3] [2]]"},
		{"a rubric that reuses the ids", editor(),
			list("C1|Visual design quality|pass", "C2|Originality|pass"), "[[] []]"},
		{"a stranger under a known id", editor(),
			list("C1|"+fill+"|pass", "C2|"+remove+"|pass", "C3|No console errors appear|pass"), "[[0] [1] []]"},
		{"a look-alike row", editor(),
			list("|Redo restores a deleted spawn point|pass", "|Spawn points|pass"), "[[] []]"},
		{"same subject, another claim", list("|Layer tests run and report the current state", "|It builds"),
			list("|Layer tests created|pass"), "[[]]"},
		{"other numbers", list("|Unknown ids get status 404 from the API"),
			list("|The API gives status 500 for unknown ids|pass"), "[[]]"},
		{"evidence names no criterion", editor(), list("|Build is green|pass|also covers C2"), "[[]]"},
		{"prose names", editor(), list("||object|C2 and criterion 4 lack a check",
			"||object|Criteria 1-2 overlap", "||object|Add 2 more tests for v1"), "[[1 3] [0 1] []]"},
		{"prose quotes", editor(), list(`||object|"fills every tile" ignores locked layers`,
			`||object|What is a "spawn point"?`, "|||I doubt that undo restores a deleted spawn point today"),
			"[[0] [] [2]]"},
		{"a request", editor(), list("C2||new|Copy duplicates the selected spawn point like C2",
			"C9||new|Undo restores deleted spawn points"), "[[] [2]]"},
		{"Japanese", list("1|選択した出現地点を削除できる", "2|保存するとファイルに書き込まれる"),
			list("|出現地点の削除|pass", "||object|基準2は曖昧です"), "[[0] [1]]"},
		{"paraphrases in order", editor(),
			list("|Rectangle (drag, 4 sizes): paints whole area|pass", "|Delete key: point is gone|pass",
				"|Undo brings the point back|pass", "|Level saved as JSON, took 35 ms|pass"), "[[0] [1] [2] [3]]"},
		{"order alone", editor(),
			list("1|Painting|pass", "2|Erasing|pass", "3|Going back|pass", "4|Storage|pass"), "[[] [] [] []]"},
		{"a stranger among rows in order", editor(),
			list("|"+fill+"|pass", "|No console errors|pass", "|"+undo+"|pass", "|"+save+"|pass"), "[[0] [] [2] [3]]"},
		{"a denial in its place", editor(),
			list("|"+fill+"|pass", "|Delete never removes the selected spawn point|pass",
				"|"+undo+"|pass", "|"+save+"|pass"), "[[0] [] [2] [3]]"},
		{"a second row that fails", editor(),
			list("|"+save+"|pass", "|Saving a large level writes its JSON file|fail"), "[[3] [3]]"},
		{"a row that opens with a range", editor(), list("|C2..C4 all hold|pass"), "[[1 2 3]]"},
		{"the note quotes the criterion", list(`|With no matches, search shows "Nothing found, try fewer words"`,
			"|"+undo), list(`|Empty search result|pass|shows "Nothing found, try fewer words"`), "[[0]]"},
		{"Korean", list("|선택한 지점을 삭제하면 목록에서 사라진다", "|레벨을 저장하면 파일이 생성된다"),
			list("|지점 삭제 → 목록 갱신|pass", "|레벨 저장, 파일 생성|pass"), "[[0] [1]]"},
		{"a title names several", editor(), list("1|Issue 1: C2, C3 cannot run headless|object|Unlike C1."), "[[1 2]]"},
		{"a point's own number", editor(), list("1|No licence file|object|Add one."), "[[]]"},
		{"an id with its word", editor(), list("Criterion 2|not testable|object"), "[[1]]"},
		{"a range in passing ticks nothing", editor(),
			list("|Labels|ok|C1-C3 are automatic", "|Weights||They add up: C1=30, C2=45, C3=25"), "[[] []]"},
		{"a position", editor(), list("|The third criterion is vague|object",
			"|The last criterion too|object", "|第2条太松|object"), "[[2] [3] [1]]"},
		{"a position in a group", streams, list("1|WS2 DoD #2 is too loose|object",
			"2|Workstream 1 DoD-2 too|object", "3|DoD #1|object"), "[[3] [1] []]"},
		{"positions in two groups", streams, list("1|WS1-D1/WS2-D1 only read files|object"), "[[0 2]]"},
		{"a quoted check", checked,
			list("1|Only looks for a word|object|Original:\n```sh\ngrep -q restore history.py\n```"), "[[1]]"},
		{"a subject", editor(), list("1|Critical: the disk is too slow|object|No level would be written to its JSON "+
			"file in time.", "2|Too much for one sprint|object|Every point adds a tool."), "[[3] []]"},
		{"a name for an id", list("login_flow|A valid password opens the dashboard"),
			list("|Login flow|pass"), "[[0]]"},
	} {
		if got := fmt.Sprint(Replies(tc.criteria, tc.items)); got != tc.want {
			t.Errorf("%s: got %v, want %v", tc.name, got, tc.want)
		}
	}
}

func TestAssignLooksAtTheWholeList(t *testing.T) {
	picks := assign([]link{{from: 0, to: 0, score: 0.6}, {from: 0, to: 1, score: 0.58}, {from: 1, to: 0, score: 0.55}},
		2, 2)
	if picks[0].to != 1 || picks[1] == nil {
		t.Errorf("the first entry took the only match of the second: %+v", picks)
	}
	picks = assign([]link{{from: 0, to: 0, score: 0.9}, {from: 0, to: 1, score: 0.5}, {from: 1, to: 0, score: 0.5}},
		2, 2)
	if picks[0].to != 0 || picks[1] != nil {
		t.Errorf("two poor matches broke up a good one: %+v", picks)
	}
}

func TestMergesAndSplits(t *testing.T) {
	apart := list("|"+fill, "|"+save, "|If saving fails, the editor shows a warning")
	for _, tc := range []struct {
		name          string
		before, after []Item
		want          string
	}{
		{"merged", apart, list("|"+fill, "|"+save+", and a failure shows a warning"), "[-1 -1 1] [-1 -1]"},
		{"split", list("|"+fill, "|"+save+", and a failure shows a warning"), apart, "[-1 -1] [-1 -1 1]"},
		{"dropped beside a rewording", apart, list("|"+fill, "|"+save+" of the key"), "[-1 -1 -1] [-1 -1]"},
	} {
		if got := fmt.Sprint(MergesAndSplits(tc.before, tc.after, Rounds(tc.before, tc.after))); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestChanges(t *testing.T) {
	for _, tc := range [][3]string{
		{"removes the active point", "removes the selected point", "removes the [-active-]{+selected+} point"},
		{"within 200 ms of a key", "within 2.5 s of a key", "within [-200 ms-]{+2.5 s+} of a key"},
		{"reads 10,000 rows at 99.9%", "reads 1,000 rows at 9%", "reads [-10,000-]{+1,000+} rows at [-99.9%-]{+9%+}"},
		{"saves", "saves at once", "saves{+ at once+}"},
		{"删除当前出生点", "删除选中出生点", "删除[-当前-]{+选中+}出生点"},
		{"", "new", "{+new+}"},
	} {
		got := ""
		for _, c := range Changes(tc[0], tc[1]) {
			switch {
			case c.Removed:
				got += "[-" + c.Text + "-]"
			case c.Added:
				got += "{+" + c.Text + "+}"
			default:
				got += c.Text
			}
		}
		if got != tc[2] {
			t.Errorf("got %q, want %q", got, tc[2])
		}
	}
}

func TestStepsAreNotPlaces(t *testing.T) {
	plain := []Item{{Text: "Members can be listed"}, {Text: "Guests are refused"}}
	numbered := []Item{{ID: "1", Text: plain[0].Text}, {ID: "2", Text: plain[1].Text}}
	for _, c := range []struct {
		criteria []Item
		text     string
		want     int
	}{{plain, "Step 2", 0}, {plain, "Criterion 2", 1}, {numbered, "Step 2", 1}} {
		if got := Replies(c.criteria, []Item{{Text: c.text, Stance: Passes}})[0]; len(got) != c.want {
			t.Errorf("%q matches %v of %+v", c.text, got, c.criteria)
		}
	}
}
