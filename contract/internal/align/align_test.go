package align

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"parley/contract/internal/part"
)

// list reads lines of "id|text|mark|note|group".
func list(lines ...string) []part.Criterion {
	var out []part.Criterion
	for _, line := range lines {
		f := append(strings.Split(line, "|"), "", "", "", "")
		out = append(out, part.Criterion{ID: f[0], Text: f[1], Mark: part.Mark(f[2]), Note: f[3], Group: f[4]})
	}
	return out
}

const (
	fill   = "Dragging with the rectangle tool fills every tile in the area"
	remove = "Delete removes the selected spawn point"
	undo   = "Undo restores a deleted spawn point"
	save   = "Saving a level writes its JSON file within 200 ms"
)

func editor() []part.Criterion { return list("C1|"+fill, "C2|"+remove, "C3|"+undo, "C4|"+save) }

func TestRounds(t *testing.T) {
	for _, tc := range []struct {
		name          string
		before, after []part.Criterion
		want          []int
	}{
		{"renumbered and reordered", editor(), list("C1|"+save, "C2|"+fill, "C3|"+remove), []int{3, 0, 1}},
		{"reworded under a new id", editor(), list("1|The rectangle tool fills all tiles of the dragged area", "2|Pressing Delete removes the active spawn point"), []int{0, 1}},
		{"shortened", editor(), list("|Rectangle tool fills", "|Undo restores"), []int{0, 2}},
		{"bound loosened", editor(), list("C4|Saving a level writes its JSON file within 2 s"), []int{3}},
		{"id handed to another criterion", editor(), list("C1|"+fill, "C2|Zoom keeps the cursor's tile in view"), []int{0, -1}},
		{"vague wording made exact", list("C1|Search works well"), list("C1|Search lists matching titles within 300 ms of the last key"), []int{0}},
		{"a neighbour does not inherit a dropped criterion", editor(), list("C1|"+fill, "C2|Undo restores the last deleted spawn point"), []int{0, 2}},
		{"copies follow their groups", list("1|Loads|||Home", "1|Loads|||Cart"), list("1|Loads|||Cart"), []int{1}},
		{"a name outlasts its text", list("login_flow|Works"), list("login_flow|A valid password opens the dashboard"), []int{0}},
		{"Chinese", list("1|用户可以删除选中的出生点", "2|保存关卡时写入文件"), list("1|保存关卡时在两秒内写入文件", "2|用户能够删除当前选中的出生点", "3|支持缩放画布"), []int{1, 0, -1}},
		{"nothing before", nil, list("C1|" + fill), []int{-1}},
	} {
		if got := Rounds(tc.before, tc.after); !reflect.DeepEqual(got, tc.want) {
			t.Errorf("%s: got %v, want %v", tc.name, got, tc.want)
		}
	}
}

func TestReplies(t *testing.T) {
	restarting := list("1|"+fill+"|||Tools", "2|"+remove+"|||Tools", "1|"+undo+"|||History", "2|"+save+"|||History")
	for _, tc := range []struct {
		name            string
		criteria, items []part.Criterion
		want            string
	}{
		{"spellings of an id", editor(), list("C2||pass", "C-02||pass", "2||pass", "Criterion 2||pass", "#2||pass", "|C2|pass"), "[[1] [1] [1] [1] [1] [1]]"},
		{"ids of other things", editor(), list("BUG-2||pass", "C9||pass", "AC2||pass"), "[[] [] []]"},
		{"an ambiguous number", list("FN-1|"+fill, "UI-1|"+undo, "UI-2|"+save), list("1||pass", "2||pass", "ui1||pass"), "[[] [] [1]]"},
		{"position without ids", list("|"+fill, "|"+undo), list("2||pass", "AC1||pass", "3||pass"), "[[1] [0] []]"},
		{"never position with ids", list("C5|"+fill, "C6|"+undo), list("2||pass"), "[[]]"},
		{"several ids", editor(), list("C-1/C-3||object", "C1, 2 and 4||pass", "C2-C4||pass"), "[[0 2] [0 1 3] [1 2 3]]"},
		{"ids restart, by group", restarting, list("2||pass||History", "1||pass"), "[[3] []]"},
		{"ids restart, by order", restarting, list("1||pass", "2||pass", "1||fail", "2||pass"), "[[0] [1] [2] [3]]"},
		{"ids restart, by path or text", restarting, list("2.1||pass", "2|Delete removes it|pass"), "[[2] [1]]"},
		{"a repeated row is not the next group's", restarting, list("1||pass", "1||pass"), "[[] []]"},
		{"a short second list", list("1|"+fill, "2|"+remove, "3|"+undo, "1|Break saving|||Should-not criteria"), list("C1||object", "SN1||pass", "C1||pass"), "[[0] [3] []]"},
		{"evidence in place of text", editor(), list("1|Saw the rectangle tool paint each tile, six times over|pass", "2|Key handler ran; point gone from spawn list; reload agrees|fail"), "[[0] [1]]"},
		{"a review of older numbers", editor(), list("C3|Zoom level|object", "C4|"+undo+"|ok", "||object|C3 is void", "C9||object|unlike C1"), "[[] [2] [] []]"},
		{"a label that fits two", list("C1|A win sets off a large confetti burst", "C2|Win confetti burst is blue"), list("C1|Win confetti burst|pass"), "[[0]]"},
		{"a list in the note", editor(), list("1||ok|Criteria 1, 3 and 4: fine", "2||ok|Like C1, C3: fine"), "[[0 2 3] [1]]"},
		{"text outranks a wrong id", editor(), list("C2|"+undo+"|pass", "C1|Level saving writes JSON file|pass"), "[[2] [3]]"},
		{"a shortened row", editor(), list("|Rectangle tool fills area|fail", "C4|Save|pass", "C3|Undo|pass"), "[[0] [3] [2]]"},
		{"a rubric that reuses the ids", editor(), list("C1|Visual design quality|pass", "C2|Originality|pass"), "[[] []]"},
		{"a stranger under a known id", editor(), list("C1|"+fill+"|pass", "C2|"+remove+"|pass", "C3|No console errors appear|pass"), "[[0] [1] []]"},
		{"a look-alike row", editor(), list("|Redo restores a deleted spawn point|pass", "|Spawn points|pass"), "[[] []]"},
		{"same subject, another claim", list("|Layer tests run and report the current state", "|It builds"), list("|Layer tests created|pass"), "[[]]"},
		{"other numbers", list("|Unknown ids get status 404 from the API"), list("|The API gives status 500 for unknown ids|pass"), "[[]]"},
		{"evidence names no criterion", editor(), list("|Build is green|pass|also covers C2"), "[[]]"},
		{"prose names", editor(), list("||object|C2 and criterion 4 lack a check", "||object|Criteria 1-2 overlap", "||object|Add 2 more tests for v1"), "[[1 3] [0 1] []]"},
		{"prose quotes", editor(), list(`||object|"fills every tile" ignores locked layers`, `||object|What is a "spawn point"?`, "|||I doubt that undo restores a deleted spawn point today"), "[[0] [] [2]]"},
		{"a request", editor(), list("C2||new|Copy duplicates the selected spawn point like C2", "C9||new|Undo restores deleted spawn points"), "[[] [2]]"},
		{"Japanese", list("1|選択した出現地点を削除できる", "2|保存するとファイルに書き込まれる"), list("|出現地点の削除|pass", "||object|基準2は曖昧です"), "[[0] [1]]"},
		{"a name for an id", list("login_flow|A valid password opens the dashboard"), list("|Login flow|pass"), "[[0]]"},
	} {
		if got := fmt.Sprint(Replies(tc.criteria, tc.items)); got != tc.want {
			t.Errorf("%s: got %v, want %v", tc.name, got, tc.want)
		}
	}
}

func TestChanges(t *testing.T) {
	for _, tc := range [][3]string{
		{"removes the active point", "removes the selected point", "removes the [-active-]{+selected+} point"},
		{"within 200 ms of a key", "within 2.5 s of a key", "within [-200 ms-]{+2.5 s+} of a key"},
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
	plain := []part.Criterion{{Text: "Members can be listed"}, {Text: "Guests are refused"}}
	numbered := []part.Criterion{{ID: "1", Text: plain[0].Text}, {ID: "2", Text: plain[1].Text}}
	for _, c := range []struct {
		criteria []part.Criterion
		text     string
		want     int
	}{{plain, "Step 2", 0}, {plain, "Criterion 2", 1}, {numbered, "Step 2", 1}} {
		if got := Replies(c.criteria, []part.Criterion{{Text: c.text, Mark: part.MarkPass}})[0]; len(got) != c.want {
			t.Errorf("%q matches %v of %+v", c.text, got, c.criteria)
		}
	}
}
