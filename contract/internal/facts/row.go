package facts

import (
	"cmp"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// Row reads an entry as a grade's row. Its result comes from its words, else
// its box, else its heading, and a pass stands only if nothing under it says otherwise.
func (r Reader) Row(e Entry) Reading {
	c := r.Judged(e)
	heading := r.resultAbove(e.Place)
	switch {
	case e.Box == outline.Open && c.Answer == verdict.Yes:
		c.Answer = verdict.Unclear // "[ ] PASS" is a blank form
	case c.Said(), r.IsNothing(c.Text):
	case e.Box == outline.Ticked && heading.Answer != verdict.No:
		c.Judgement = verdict.Judgement{Answer: verdict.Yes, Slight: true}
	case e.Box == outline.Halfway:
		c.Judgement = verdict.Judgement{Answer: verdict.Partial, Slight: true}
	case e.Box == outline.NoBox, heading.Answer == verdict.No:
		c.Judgement = heading
	}
	// Under a key such as "failed", one word is a criterion's id.
	oneWord := !e.Markup && !strings.Contains(c.Text, " ")
	if c.ID == "" && heading.Said() && oneWord {
		c.ID = c.Text
		c.Text = ""
	}
	if c.Answer == verdict.Yes && r.isUndermined(e) {
		c.Answer = verdict.Partial
	}
	return c
}

// isUndermined looks under a passed row for an open box, a failed part or an admission.
func (r Reader) isUndermined(e Entry) bool {
	undermined := e.Box == outline.Ticked && r.Undermines(e.Words)
	for place, child := range e.Children {
		if e.Form == Record && e.columns.of(child, place).use != noteColumn {
			continue
		}
		child.Each(func(n *outline.Node) bool {
			if n.Kind == outline.Code || n.Says.Has(vocab.Earlier) {
				return false
			}
			failed := n.Kind == outline.Item && n.Markup && r.failsInWords(n)
			undermined = undermined || n.Box == outline.Open || failed
			undermined = undermined || r.Undermines(n.Words)
			return !undermined
		})
	}
	return undermined
}

// failsInWords spots an item such as "on a phone: failed".
func (r Reader) failsInWords(n *outline.Node) bool {
	f := r.findingIn(Entry{Node: n, wording: n})
	return f.Answer == verdict.No && !f.Slight && f.note == len(n.Words)
}

// resultAbove reads the heading over a place's items, past any bold lines that group them.
func (r Reader) resultAbove(p *Place) verdict.Judgement {
	j := r.HeadingResult(p)
	if !j.Said() && p.Level >= outline.LabelLevel && !p.Says.Has(vocab.Aside) {
		return r.resultAbove(p.Up)
	}
	return j
}

// HeadingResult reads a heading such as "Passed criteria (4)", or a key such as "failedAssertions".
func (r Reader) HeadingResult(p *Place) verdict.Judgement {
	const longest = 60
	if p.Top() || len(p.Label) > longest || p.Is.Has(vocab.Criteria, vocab.ThresholdLabel) {
		return verdict.Judgement{}
	}
	title := naming.WithoutBrackets(p.Name())
	title = title[r.Lead(title, vocab.Likely, vocab.Criteria).End:]
	j := r.Opening(title, 0)
	rest := title[j.End:]
	only := r.Besides(rest, vocab.Of(vocab.Likely, vocab.Criteria, vocab.Items, vocab.Skipped, vocab.Neutral)) == 0
	ofWork := !j.Slight && j.Topic != verdict.Terms
	if !only || !ofWork || r.verdictLabel(cmp.Or(p.Up.Name(), "-")).strong {
		return verdict.Judgement{}
	}
	return j
}
