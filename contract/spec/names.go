package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"parley/contract/natural"
)

// These tell from a path alone how likely a file is to be the product's spec.

// usualNames are what a spec is called, the likeliest first.
var usualNames = []string{
	"spec", "product-spec", "specification", "project-spec", "app-spec", "specs", "prd", "product-requirements",
	"srs", "requirements", "brd", "features", "feature-list", "product-plan", "project",
}

var (
	// endings close the name of a spec that also says what it is of, as in "shop-spec".
	endings = []string{
		"-spec", "-specs", "-specification", "-requirements", "-requirements-document", "-prd", "-srs", "-brd",
		"requisitos", "especificacao", "especificacion", "anforderungen", "lastenheft", "cahier-des-charges",
		"仕様", "仕様書", "要件定義", "要件定義書", "需求", "需求文档", "规格", "规格书", "기획서", "명세서", "요구사항",
	}
	// otherSubjects are what such a name is of, when that is not the product.
	otherSubjects = []string{
		"api", "ui", "ux", "design", "front", "frontend", "backend", "tech", "technical", "architecture", "database",
		"db", "data", "test", "tests", "testing", "security", "performance", "non", "deployment", "harness", "agent",
		"sprint", "story", "task", "phase", "epic", "review", "template", "example", "sample", "checklist", "old",
	}
	// ownFolders hold nothing but a spec, and otherFolders hold one among other documents.
	ownFolders   = []string{"prd", "srs", "brd", "requirements"}
	otherFolders = []string{"docs", "doc", "specs", "spec", "product", "planning", "design"}
)

// Sign is how a file's path says that it is a spec.
type Sign int

// The signs, the surest first.
const (
	// UsualName is one such as "spec.md" or "PRD_v2.md".
	UsualName Sign = iota
	// LongerName is one such as "shop-spec.md".
	LongerName
	// OwnFolder is any name in a folder such as "prd".
	OwnFolder
)

// Candidate is a file that may be a spec.
type Candidate struct {
	Path string
	Sign Sign
	// stem is the name without its version and extension, and rank its place among the usual ones.
	stem, version string
	rank          int
}

// AsCandidate reads the path of a Markdown, JSON or YAML file, with forward slashes.
func AsCandidate(file string) (c Candidate, may bool) {
	extension := path.Ext(file)
	name := strings.ToLower(strings.TrimSuffix(path.Base(file), extension))
	c = Candidate{Path: file, stem: strings.Join(splitAt(name, "-_ "), "-")}
	if at := strings.LastIndex(c.stem, "-v"); at > 0 && isNumber(c.stem[at+2:]) {
		c.version = c.stem[at+2:]
		c.stem = c.stem[:at]
	}
	c.rank = slices.Index(usualNames, c.stem)
	switch {
	case !strings.EqualFold(extension, ".md"):
		// As data, "requirements" and "project" belong to a build tool.
		may = c.rank >= 0 && c.stem != "requirements" && c.stem != "project"
		c.rank += len(usualNames)
		return c, may
	case c.rank >= 0:
		return c, true
	case isLongerName(c.stem):
		c.Sign = LongerName
		return c, true
	}
	c.Sign = OwnFolder
	return c, slices.Contains(ownFolders, strings.ToLower(path.Base(path.Dir(file))))
}

func isLongerName(stem string) bool {
	ends := slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(stem, ending) })
	if !ends && !strings.HasPrefix(stem, "prd-") {
		return false
	}
	isOther := func(word string) bool { return slices.Contains(otherSubjects, word) }
	return !slices.ContainsFunc(splitAt(stem, "-0123456789"), isOther)
}

// MayHold reports whether a folder of this name is a place to look for the spec of the folder above it.
func MayHold(folder string) bool {
	folder = strings.ToLower(folder)
	return slices.Contains(ownFolders, folder) || slices.Contains(otherFolders, folder)
}

// Choose returns the likeliest of the candidates with a sign, or "". Of a usual name there is
// always a likeliest. Several other names may each be one feature's spec, so none is chosen.
func Choose(candidates []Candidate, sign Sign) string {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c Candidate) bool { return c.Sign != sign })
	if len(candidates) == 0 {
		return ""
	}
	best := slices.MinFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(strings.Count(a.Path, "/")-strings.Count(b.Path, "/"), a.rank-b.rank,
			natural.Compare(b.version, a.version), strings.Compare(a.Path, b.Path))
	})
	rivalled := slices.ContainsFunc(candidates, func(c Candidate) bool { return c.stem != best.stem })
	if sign != UsualName && rivalled {
		return ""
	}
	return best.Path
}
