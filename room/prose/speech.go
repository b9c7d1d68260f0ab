package prose

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxSentence is the most bytes of a sentence, but for its last punctuation. A longer run is cut.
	maxSentence = 300
	// codeCue is said in place of a code block.
	codeCue = "The code is on screen."
)

var (
	// abbreviations never end a sentence, and doubtfulEnds do only before a capital.
	abbreviations = strings.Fields("e.g i.e eg ie vs cf mr mrs ms dr prof approx incl esp resp fig")
	doubtfulEnds  = strings.Fields("etc inc ltd al a.m p.m u.s u.k ph.d jr sr min max sec")
	// labels say enough of the hash or the id that follows them.
	labels = strings.Fields("commit hash sha id uuid")
)

// speech joins words into sentences.
type speech struct {
	sentence []byte
	// last is the last word, as it was written.
	last string
	// doubt means that the sentence has ended if a capital follows.
	doubt bool
	// cued means that the last thing said was the code cue.
	cued  bool
	ready []string
	pass  passWatch
}

func (s *speech) add(w word) {
	open, middle, closing := w.spoken()
	if middle != "" {
		s.watch(w, middle)
	}
	middle = s.inContext(w, middle)
	if first, _ := utf8.DecodeRuneInString(middle); s.doubt && unicode.IsUpper(first) {
		s.end(false)
	}
	switch {
	case middle != "":
		if len(s.sentence) > 0 {
			s.sentence = append(s.sentence, ' ')
		}
		s.sentence = append(s.sentence, open+middle+closing...)
	case w.text == "-", w.text == "--", w.text == "–":
		s.pause()
		return
	case len(s.sentence) == 0, closing == "", !w.coded && strings.ContainsAny(w.text, `/\`):
		return
	default:
		s.sentence = append(s.sentence, closing...)
	}
	for len(s.sentence) > maxSentence {
		s.cut()
	}
	s.punctuate(middle, closing)
}

// inContext returns what is said for a word, given the one before it.
func (s *speech) inContext(w word, said string) string {
	before := s.last
	s.last = w.text
	start := bytes.LastIndexByte(s.sentence, ' ') + 1
	switch previous := string(s.sentence[start:]); {
	case w.text == "*" && previous != "" && strings.Trim(previous, "0123456789.") == "":
		return "times"
	case (said == aHash || said == anID) && slices.Contains(labels, strings.ToLower(previous)):
		return ""
	case strings.Contains(before, `:\`) && unfinishedPath.MatchString(before) && pathRest.MatchString(w.text):
		s.sentence = s.sentence[:max(start-1, 0)] // "Program", of C:\Program Files\app.exe
	}
	return said
}

// watch shows the pass watch a word. The end of a path or the like is never a pass.
func (s *speech) watch(w word, said string) {
	if strings.ContainsAny(w.text, "/") {
		said = w.text
	}
	for _, r := range said {
		s.pass.see(r)
	}
}

// punctuate ends the sentence if the closing punctuation of its last word says so.
func (s *speech) punctuate(word, closing string) {
	s.doubt = false
	marks := strings.TrimRight(closing, closers)
	last, _ := utf8.DecodeLastRuneInString(marks)
	switch lower := strings.ToLower(word); {
	case !strings.ContainsRune(stops, last):
	case marks == "." && slices.Contains(abbreviations, lower) && word != "ms":
	case marks == "." && slices.Contains(doubtfulEnds, lower), last == '…', strings.HasSuffix(marks, ".."),
		last != '.' && marks != closing:
		s.doubt = true
	default:
		s.end(false)
	}
}

// pause adds a comma, unless there is punctuation already.
func (s *speech) pause() {
	if last, size := utf8.DecodeLastRune(s.sentence); size > 0 && !strings.ContainsRune(stops+pauses, last) {
		s.sentence = append(s.sentence, ',')
	}
}

// cut yields the start of an overlong sentence: up to a clause's end if one comes late enough, else
// up to a word's. It leaves two words, so that a last word is never taken for a pass.
func (s *speech) cut() {
	run := string(s.sentence)
	limit := min(maxSentence, strings.LastIndexByte(run, ' '))
	at := strings.LastIndexByte(run[:max(limit, 0)], ' ')
	if clause := lastClause(run[:at+1]); clause > maxSentence/3 {
		at = clause
	}
	if at <= 0 {
		at = strings.LastIndexByte(run[:maxSentence], ' ')
	}
	if at <= 0 {
		at = len(strings.ToValidUTF8(run[:maxSentence], ""))
	}
	s.say(run[:at])
	s.sentence = append(s.sentence[:0], strings.TrimLeft(run[at:], " ")...)
}

func lastClause(text string) int {
	return max(strings.LastIndex(text, ", "), strings.LastIndex(text, "; "), strings.LastIndex(text, ": ")) + 1
}

// end yields the sentence so far. A fragment is given a full stop.
func (s *speech) end(fragment bool) {
	text := strings.TrimRight(string(s.sentence), ", ")
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, closers)); fragment && !strings.ContainsRune(stops+pauses, last) {
		text += "."
	}
	s.say(text)
	s.sentence, s.doubt = s.sentence[:0], false
}

func (s *speech) say(text string) {
	if strings.ContainsFunc(text, alphanumeric) {
		s.ready, s.cued = append(s.ready, text), false
	}
}

// cue stands for a code block, or for several in a row.
func (s *speech) cue() {
	if !s.cued {
		s.ready, s.cued = append(s.ready, codeCue), true
	}
}

// take returns the complete sentences, once the reply cannot be a pass.
func (s *speech) take() []string {
	if !s.pass.ruledOut {
		return nil
	}
	ready := s.ready
	s.ready = nil
	return ready
}

// flush returns the complete sentences, or forgets them if they are a pass.
func (s *speech) flush() []string {
	if s.pass.whole() {
		*s = speech{}
	}
	s.pass.ruledOut = s.pass.ruledOut || len(s.ready) > 0
	return s.take()
}
