package workspace

import (
	"fmt"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
)

// A field that is added to these types, and not packed, fails here.
func TestPackingKeepsEveryField(t *testing.T) {
	type sample struct {
		File file
		Gist gist
	}
	err := quick.Check(func(s sample) bool {
		var files fileTable
		var g gist
		packedFiles, _ := fileTable{"a.md": &s.File}.GobEncode()
		packedGist, _ := s.Gist.GobEncode()
		return files.GobDecode(packedFiles) == nil && g.GobDecode(packedGist) == nil &&
			fmt.Sprint(sample{*files["a.md"], g}) == fmt.Sprint(s)
	}, &quick.Config{Rand: rand.New(rand.NewSource(1))})
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzUnpack(f *testing.F) {
	seed, _ := fileTable{"a.md": {Reason: "prose"}}.GobEncode()
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second fileTable
		if first.GobDecode(data) != nil {
			return
		}
		again, _ := first.GobEncode()
		if err := second.GobDecode(again); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatal(first, second, err)
		}
	})
}
