package contract_test

import (
	"testing"

	"golang.org/x/text/unicode/norm"

	"parley/contract"
)

func TestAccentsSavedApartAreRead(t *testing.T) {
	for line, want := range map[string]contract.Verdict{
		"Décision: approuvé":     contract.VerdictAccept,
		"Veredito: não aprovado": contract.VerdictRevise,
		"판정: 승인":                 contract.VerdictAccept,
		"レビュー結果: 承認":             contract.VerdictAccept,
	} {
		apart := norm.NFD.Bytes([]byte(line))
		doc, err := contract.Read("review.md", apart, contract.Options{Role: contract.RoleReview})
		if err != nil {
			t.Fatal(err)
		}
		if got := doc.Parts[0].Verdict; got != want {
			t.Errorf("%s reads as %q, want %q", line, got, want)
		}
	}
}
