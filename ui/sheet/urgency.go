package sheet

import "parley/contract/lint"

// Urgency is how much an item needs the person. Attend goes to the highest first.
type Urgency int

// The urgencies, least first.
const (
	Calm      Urgency = iota
	Changed           // new or reworded text, or a criterion that is not yet judged
	Warned            // a warning, or something that the reader could not settle
	Disputed          // an objection, or a criterion that is only partly met
	Slipped           // a warning on a criterion that changed
	Failed            // an error, or a criterion that failed
	Asked             // a question that waits for the person
	ShutsGate         // a notice that holds everything back
)

// UrgencyOf is the urgency of the worst of some findings.
func UrgencyOf(findings ...lint.Finding) Urgency {
	worst := Calm
	for _, f := range findings {
		if f.Severity == lint.SeverityError {
			return Failed
		}
		worst = Warned
	}
	return worst
}

// Attend moves to the most urgent item that it has not been to, and reports
// whether there was one. If asked to start over, it forgets where it has been.
func (s *Sheet) Attend(startOver bool) bool {
	if startOver {
		s.ForgetAttended()
	}
	here := s.Item()
	s.markAttended(here)
	return s.attendWorst() || startOver && here.Urgency > Calm
}

// AttendFirst moves to the most urgent item, if any is.
func (s *Sheet) AttendFirst() {
	s.ForgetAttended()
	s.attendWorst()
}

// ForgetAttended makes Attend start over.
func (s *Sheet) ForgetAttended() { s.attended = nil }

func (s *Sheet) attendWorst() bool {
	at, worst := 0, Calm
	for i := range s.items.Count {
		if item := s.items.Item(i); item.Urgency > worst && item.Urgency > s.attended[item.identity()] {
			at = i
			worst = item.Urgency
		}
	}
	if worst == Calm {
		return false
	}
	s.Select(at)
	s.markAttended(s.Item())
	return true
}

func (s *Sheet) markAttended(item Item) {
	if s.attended == nil {
		s.attended = map[identity]Urgency{}
	}
	s.attended[item.identity()] = item.Urgency
}
