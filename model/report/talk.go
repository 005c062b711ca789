package report

// notesAndTalk writes what was found and said beside the terms.
func (s story) notesAndTalk() {
	var notes, talk []line
	for _, n := range s.c.Notes {
		notes = append(notes, dashed(prose(plain, n.Text), say(faint, n.Origin())))
	}
	for _, m := range s.c.Talk {
		if m.To != "" && m.Path == "" || m.Answer {
			talk = append(talk, dashed(prose(strong, m.About()), say(faint, m.Label("person")), prose(plain, m.Text)))
		}
	}
	s.section("Notes beside the criteria", notes)
	s.section("Questions and answers", talk)
}
