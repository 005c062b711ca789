package spec_test

import (
	"strings"
	"testing"

	"parley/contract/spec"
)

func TestWhichFileIsTheSpec(t *testing.T) {
	for files, want := range map[string]string{
		"prd.md spec.md features.json":             "spec.md",
		"docs/spec.md PRD.md":                      "PRD.md",
		"prd-v2.md prd-v10.md prd.md":              "prd-v10.md",
		"shop-spec.md SRS.md":                      "SRS.md",
		"shop-spec.md api-spec.md README.md":       "shop-spec.md",
		"Shop_Spec_v1.md Shop_Spec_v2.md":          "Shop_Spec_v2.md",
		"PRD-shop.md":                              "PRD-shop.md",
		"店の仕様書.md":                                 "店の仕様書.md",
		"prd/index.md prd/2-requirements.md":       "prd/2-requirements.md",
		"prd/shop.md":                              "prd/shop.md",
		"login-spec.md basket-spec.md":             "",
		"prd/login.md prd/basket.md":               "",
		"sprint2-spec.md spec-review.md inspec.md": "",
		"requirements.yaml openapi-spec.json":      "",
	} {
		var candidates []spec.Candidate
		for file := range strings.FieldsSeq(files) {
			if c, may := spec.AsCandidate(file); may {
				candidates = append(candidates, c)
			}
		}
		got := ""
		for sign := spec.UsualName; sign <= spec.OwnFolder && got == ""; sign++ {
			got = spec.Choose(candidates, sign)
		}
		if got != want {
			t.Errorf("of %s it chooses %q, want %q", files, got, want)
		}
	}
}
