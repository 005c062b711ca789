package lint

import (
	"cmp"
	"slices"
	"sync"

	"parley/contract"
	"parley/contract/internal/align"
)

// past is a history turned sideways: what befell each criterion, gathered in
// one pass over the rounds and attempts.
type past struct {
	trails   []trail
	byThread map[Thread]int
	// points are the standing review's objections and requests that belong to no
	// criterion, and requests all those made before the terms were last revised.
	points   []point
	requests []point
	// revised is the last round that an agent wrote.
	revised int
	// retold is the last round that only retells the one before it, or 0.
	retold int
	// changed lists criteria of the latest round that are new or reworded since the first.
	changed func() []changed
}

// wording is a criterion as it stood from one round on.
type wording struct {
	*contract.Criterion
	round   int
	amended bool
	// objected is the number of the first round to object to it, or 0.
	objected int
}

// point is a review's objection or request.
type point struct {
	*contract.Criterion
	path  string
	round int
	// times counts the reviews in a row that made it.
	times int
}

// trail is one criterion's story.
type trail struct {
	thread Thread
	// wordings are those that differ from the one before; now is its latest copy,
	// found in round seen.
	wordings []wording
	now      *contract.Criterion
	seen     int
	// struck is set when the person removed it, and has not put it back.
	struck bool
	// merged is set while it lives on in another criterion, and absorbed lists those that live on in it.
	merged   bool
	absorbed []Thread
	// objection is the last one, unless it was withdrawn or met. Passed over is
	// set when a later review accepted the whole without a word on it.
	objection  point
	passedOver bool
	// remarks are all that reviews have said of it.
	remarks []*contract.Criterion
	// mark is its last, from attempt graded; passed is the last attempt, counted
	// from 1, in which it passed.
	mark           contract.Mark
	graded, passed int
}

func (t *trail) last() *wording { return &t.wordings[len(t.wordings)-1] }

// earlierWordings returns those before the latest. What the person last wrote is the new baseline.
func (t *trail) earlierWordings() []wording {
	return t.wordings[max(t.amendment(), 0) : len(t.wordings)-1]
}

func (p *past) trail(thread Thread) *trail {
	if i, ok := p.byThread[thread]; ok {
		return &p.trails[i]
	}
	return nil
}

func replay(h History) past {
	n := len(h.Rounds[len(h.Rounds)-1].Threads)
	p := past{trails: make([]trail, 0, n), byThread: make(map[Thread]int, n)}
	for r := range h.Rounds {
		round := &h.Rounds[r]
		if round.Proposal == nil {
			continue
		}
		if !round.Amended {
			p.revised = r
		}
		p.noteWordings(r, round)
		if r > 0 {
			p.noteMerges(&h.Rounds[r-1], round)
			if retells(&h.Rounds[r-1], round) {
				p.retold = r
			}
		}
		if round.Amended && r > 0 {
			for _, thread := range h.Rounds[r-1].Threads {
				if t := p.trail(thread); t != nil && t.seen < r {
					t.struck = true
				}
			}
		}
		for _, review := range round.Reviews {
			p.noteReview(r, round, review)
		}
	}
	for i := range h.Attempts {
		p.noteAttempt(i+1, &h.Attempts[i])
	}
	p.requests = slices.DeleteFunc(p.requests, func(request point) bool { return request.round >= p.revised })
	p.changed = sync.OnceValue(func() []changed { return p.listChanged(len(h.Rounds) - 1) })
	return p
}

// noteWordings adds a round's criteria to their trails.
func (p *past) noteWordings(r int, round *Round) {
	for i, thread := range round.Threads {
		c := &round.Proposal.Criteria[i]
		t := p.trail(thread)
		if t == nil {
			p.byThread[thread] = len(p.trails)
			p.trails = append(p.trails, trail{thread: thread})
			t = p.trail(thread)
		}
		restoredByPerson := round.Amended && t.seen < r-1
		if t.now == nil || !same(t.now, c) || restoredByPerson {
			t.wordings = append(t.wordings, wording{Criterion: c, round: r, amended: round.Amended})
			t.struck = t.struck && !round.Amended
		}
		t.now = c
		t.seen = r
		t.merged = false
	}
}

func sameText(a, b string) bool { return a == b || align.Plain(a) == align.Plain(b) }

// same reports whether two copies of a criterion ask for the same.
func same(a, b *contract.Criterion) bool {
	sameThreshold := a.Threshold == b.Threshold
	if a.Threshold != nil && b.Threshold != nil {
		sameThreshold = *a.Threshold == *b.Threshold
	}
	sameTest := sameThreshold && sameText(a.Check, b.Check)
	return sameTest && sameText(a.Text, b.Text) && slices.EqualFunc(a.Details, b.Details, sameText)
}

func (p *past) noteReview(r int, round *Round, review Reply) {
	var loose []point
	objected := map[Thread]bool{}
	for i := range review.Part.Criteria {
		item := &review.Part.Criteria[i]
		made := point{Criterion: item, path: review.Path, round: r, times: 1}
		threads := review.threadsOf(i)
		unplaced := len(threads) == 0 && item.Mark == contract.MarkObject
		if unplaced || item.Mark == contract.MarkNew && p.asksForMore(made, threads) {
			loose = append(loose, made)
		}
		for _, thread := range threads {
			switch t := p.trail(thread); {
			case t == nil || objected[thread]:
			case item.Mark == contract.MarkObject:
				t.object(made)
				objected[thread] = true
			case item.Mark == contract.MarkOK:
				t.objection = point{}
			default:
				t.remarks = append(t.remarks, item)
			}
		}
	}
	accepts := review.Part.Verdict == contract.VerdictAccept
	for _, thread := range round.Threads {
		if t := p.trail(thread); t.objection.Criterion != nil && !objected[thread] {
			if t.last().round > t.objection.round || accepts && t.objection.round == r {
				t.objection = point{}
			}
			t.passedOver = t.passedOver || accepts
		}
	}
	p.noteLoosePoints(r, loose, accepts)
}

// asksForMore reports whether a request goes beyond the criteria that it resembles.
func (p *past) asksForMore(request point, threads []Thread) bool {
	words := align.WordSet(request.words())
	return !slices.ContainsFunc(threads, func(thread Thread) bool {
		t := p.trail(thread)
		return t != nil && 3*words.Common(align.WordSet(t.now.Text)) > 2*len(words)
	})
}

func (r Reply) threadsOf(item int) []Thread {
	if item < len(r.Threads) {
		return r.Threads[item]
	}
	return nil
}

func (t *trail) object(made point) {
	if was := t.objection; was.Criterion != nil {
		unchanged := t.last().round <= was.round
		if unchanged || made.Note == was.Note || shared(made.Note, was.Note) >= 0.5 {
			made.times = was.times + 1
		}
	}
	t.objection = made
	t.passedOver = false
	t.last().objected = cmp.Or(t.last().objected, made.round+1)
	t.remarks = append(t.remarks, made.Criterion)
}

// noteLoosePoints counts how often each loose point has been made, and keeps the requests.
func (p *past) noteLoosePoints(r int, loose []point, accepts bool) {
	spoken := func(points []point) []contract.Criterion {
		list := make([]contract.Criterion, len(points))
		for i, made := range points {
			list[i].Text = made.words()
		}
		return list
	}
	for i, from := range contract.Align(spoken(p.points), spoken(loose)) {
		if from >= 0 && shared(loose[i].words(), p.points[from].words()) >= 0.6 {
			loose[i].times = p.points[from].times + 1
		}
	}
	for accepts && len(p.requests) > 0 && p.requests[len(p.requests)-1].round == r {
		p.requests = p.requests[:len(p.requests)-1]
	}
	for _, made := range loose {
		if made.Mark == contract.MarkNew && made.times == 1 {
			p.requests = append(p.requests, made)
		}
	}
	p.points = loose
}

func (made point) words() string {
	if made.Text == "" || made.Note == "" {
		return made.Text + made.Note
	}
	return made.Text + ": " + made.Note
}

// shared returns the share of the shorter text's words that the other has too.
func shared(a, b string) float64 {
	x, y := align.WordSet(a), align.WordSet(b)
	return float64(x.Common(y)) / float64(max(min(len(x), len(y)), 1))
}

func (p *past) noteAttempt(number int, attempt *Attempt) {
	var marked []*trail
	set := func(thread Thread, mark contract.Mark) {
		if t := p.trail(thread); t != nil && mark != "" && mark != contract.MarkSkipped {
			t.mark = mark
			t.graded = number
			marked = append(marked, t)
		}
	}
	for _, grade := range attempt.Grades {
		// Within one grade, a failed row outweighs a passed one.
		for _, failing := range [...]bool{false, true} {
			for i := range grade.Part.Criteria {
				for _, thread := range grade.threadsOf(i) {
					if mark := grade.Part.Criteria[i].Mark; failed(mark) == failing {
						set(thread, mark)
					}
				}
			}
		}
	}
	for thread, mark := range attempt.Marks {
		set(thread, mark)
	}
	for _, t := range marked {
		if t.mark == contract.MarkPass {
			t.passed = number
		}
	}
}

func failed(mark contract.Mark) bool {
	return mark == contract.MarkFail || mark == contract.MarkPartial
}
