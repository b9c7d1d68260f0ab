package room

import (
	"cmp"
	"slices"
	"time"

	"wireface/bus"
	"wireface/bus/msg"
	"wireface/room/intent"
)

// voice is the room's view of the voice service.
type voice struct {
	voiceProcess
	status    msg.VoiceStatus
	connected bool
	// lastNote is the last thing said of the microphone. It is news again once that has worked.
	lastNote string
	// line is the one that the service has been given, or will be when it connects.
	line      *msg.Speak
	lineSince time.Time
}

func (r *room) voiceStatus() msg.VoiceStatus {
	status := r.voice.status
	status.Microphone, status.Speaker = cmp.Or(status.Microphone, msg.Off), cmp.Or(status.Speaker, msg.Off)
	if !r.run.Listening && status.Microphone != msg.Ready {
		status.Microphone, status.MicrophoneNote = msg.Off, ""
	}
	return status
}

func (r *room) anyoneSpeaks() bool {
	return slices.ContainsFunc(r.run.Faces, func(face seated) bool { return !face.Mute })
}

// castVoice tells the voice service who is here and whether to listen, starting it at the first need.
func (r *room) castVoice() {
	if !r.voice.wanted && (r.run.Listening || r.anyoneSpeaks()) {
		r.startVoice()
	}
	if !r.voice.connected {
		r.tellVoiceTrouble()
		return
	}
	cast := msg.Cast{Listen: r.run.Listening, Claim: r.run.Claim}
	for _, face := range r.run.Faces {
		cast.Faces = append(cast.Faces, msg.Speaker{Face: face.ID, Names: intent.Spoken(face.Face), Mute: face.Mute})
	}
	r.send(bus.Voice, cast)
}

func (r *room) fromVoice(message any) {
	switch m := message.(type) {
	case msg.VoiceStatus:
		if r.voice.exited == nil {
			return // the last word of a process that has ended
		}
		if !r.voice.connected {
			r.voice.connected = true
			r.castVoice()
			if r.voice.line != nil {
				r.send(bus.Voice, *r.voice.line)
			}
		}
		r.setVoiceStatus(m)
	case msg.Spoken:
		if r.voice.line != nil && r.voice.line.ID == m.ID {
			r.voice.line = nil
			r.step(m)
		}
	case msg.Hearing, msg.Heard:
		if !r.run.Listening {
			return
		}
		if h, ok := m.(msg.Heard); ok && missed(h) {
			r.record(msg.Event{Type: msg.Noted, Text: "I did not catch that. Please say it again."})
		}
		r.consent(m)
	}
}

// missed reports whether the user said something, in a quiet room, in which no word was recognised.
func missed(h msg.Heard) bool {
	const shortestSpeech = 300 * time.Millisecond
	return h.Text == "" && !h.Partial && !h.Over && !h.Foreign && h.Echo == "" && h.Ended.Sub(h.Began) >= shortestSpeech
}

func (r *room) setVoiceStatus(status msg.VoiceStatus) {
	was := r.voice.status
	r.voice.status = status
	switch open := status.Microphone == msg.Ready; {
	case open && was.Microphone != msg.Ready:
		r.record(msg.Event{Type: msg.Listening})
		r.run.Told = slices.DeleteFunc(r.run.Told, func(text string) bool { return text == r.voice.lastNote })
	case !open && was.Microphone == msg.Ready:
		r.consent(msg.Heard{}) // whatever was being said ends here
	}
	r.voice.lastNote = cmp.Or(status.MicrophoneNote, r.voice.lastNote)
	r.tellVoiceTrouble()
	if !r.canSpeak() {
		r.giveUpLine()
	}
}

func (r *room) tellVoiceTrouble() {
	status := r.voiceStatus()
	r.tellOnce(status.MicrophoneNote)
	r.tellOnce(status.SpeakerNote)
}

func (r *room) canSpeak() bool {
	return r.voice.wanted && r.voice.status.Speaker != msg.Unavailable && r.voice.status.Speaker != msg.Downloading
}

// voiced reports whether a line in this face's name is played. If not, it is only a caption.
func (r *room) voiced(id string) bool {
	face, here := r.run.find(id)
	return r.canSpeak() && (here && !face.Mute || id == "" && r.anyoneSpeaks())
}

// toVoice carries out an effect of the round on the speaker.
func (r *room) toVoice(effect any) {
	switch e := effect.(type) {
	case msg.Prepare:
		if !r.voiced(e.Face) {
			return
		}
	case msg.Speak:
		if !r.voiced(e.Face) {
			r.caption = msg.Floor{Face: e.Face, Text: e.Text}
			r.pending = append(r.pending, msg.Spoken{ID: e.ID, Failed: true})
			return
		}
		r.voice.line, r.voice.lineSince = &e, time.Now()
	case msg.Hush:
		r.voice.line = nil
	}
	if r.voice.connected {
		r.send(bus.Voice, effect)
	}
}

// giveUpLine lets the round go on without the line that the service could not play.
func (r *room) giveUpLine() {
	if line := r.voice.line; line != nil {
		r.toVoice(msg.Hush{})
		r.pending = append(r.pending, msg.Spoken{ID: line.ID, Failed: true})
	}
}
