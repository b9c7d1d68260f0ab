package round

import "slices"

// awaitAnswer finds the lead, and waits until its answer is complete.
func (m *Machine) awaitAnswer(r *round) bool {
	if t := first(r.answers, func(t *turn) bool { return t.done && !t.usable() }); t != nil {
		r.dropOut(t)
		if t.failure != "" {
			r.excuse(t.by, failedToAnswer(t.by.Name, t.failure))
		}
		return true
	}
	if r.lead == nil && m.elect(r) {
		return true
	}
	if r.lead != nil && r.lead.done {
		m.share(r.lead)
		r.phase, r.since = commenting, m.now
		if !r.alone {
			r.commenters = slices.DeleteFunc(m.speakers(), func(who *member) bool {
				return who == r.lead.by || slices.Contains(r.excused, who)
			})
		}
		return true
	}
	contenders := r.contenders()
	for _, t := range contenders {
		if why := m.stalled(t.by, later(r.since, t.by.alive)); why != "" {
			m.skip(t, why)
			r.dropOut(t)
			r.excuse(t.by, why+" Its answer will follow.")
			return true
		}
	}
	if len(contenders) == 0 {
		m.notice(r.id, "", r.whyUnanswered())
		r.phase = speaking
	}
	return false
}

// contenders returns the answers that the round is waiting for.
func (r *round) contenders() []*turn {
	if r.lead != nil {
		return []*turn{r.lead}
	}
	if r.favourite != nil && !r.favourite.by.failed() {
		return []*turn{r.favourite}
	}
	return slices.DeleteFunc(slices.Clone(r.answers), func(t *turn) bool { return t.by.failed() })
}

// elect gives the floor to the contender that first had a whole sentence, and reports whether any has.
func (m *Machine) elect(r *round) bool {
	for _, t := range r.contenders() {
		if t.usable() && (r.lead == nil || t.spokeUp < r.lead.spokeUp) {
			r.lead = t
		}
	}
	if r.lead == nil {
		return false
	}
	r.script = append(r.script, r.lead)
	r.lead.by.backlog.unheard = false
	for _, t := range r.answers {
		t.awaited = t == r.lead
	}
	return true
}

// dropOut takes an answer out of the running. If it was leading, the others get their chance again.
func (r *round) dropOut(t *turn) {
	r.answers = without(r.answers, t)
	if r.favourite == t {
		r.favourite = nil
	}
	if r.lead == t {
		r.lead = nil
		for _, other := range r.answers {
			other.awaited = true
		}
	}
}

// holdAnswers stores the finished answers of those who do not lead.
func (m *Machine) holdAnswers(r *round) {
	for _, t := range r.answers {
		if r.lead != nil && t != r.lead && t.done {
			m.keep(t)
		}
	}
}
