package bus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"wireface/bus/msg"
)

// The transcript keeps its newest events within both limits.
const (
	transcriptBytes  = 64 << 20
	transcriptEvents = 100_000
)

const stream = "transcript"

// appendLimit is needed because the server does not answer a write that fails.
const appendLimit = 2 * time.Second

// transcriptReading is the part of JetStream's API that Follow needs.
var transcriptReading = []string{
	"$JS.API.CONSUMER.CREATE." + stream + ".>",
	"$JS.API.CONSUMER.DELETE." + stream + ".*",
	"$JS.API.CONSUMER.MSG.NEXT." + stream + ".*",
}

func eventSubject(t msg.EventType) string { return stream + "." + string(t) }

// Transcript is the room's record on disk. Only the Room client can write it.
type Transcript struct {
	js     jetstream.JetStream
	stream jetstream.Stream
	// Seq is the number of the last event.
	Seq uint64
}

// Transcript opens the room's transcript, creating it if need be.
func (c *Client) Transcript(ctx context.Context) (*Transcript, error) {
	js, err := jetstream.New(c.conn)
	if err != nil {
		return nil, err
	}
	s, err := js.Stream(ctx, stream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		s, err = js.CreateStream(ctx, jetstream.StreamConfig{
			Name: stream, Subjects: []string{eventSubject("*")}, Storage: jetstream.FileStorage,
			MaxBytes: transcriptBytes, MaxMsgs: transcriptEvents,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the transcript in %s: %w", c.dir, err)
	}
	return &Transcript{js: js, stream: s, Seq: s.CachedInfo().State.LastSeq}, nil
}

// Append stores an event, and returns once it would survive the death of this process. After a
// failure the server takes no more until it is restarted.
func (t *Transcript) Append(ctx context.Context, e msg.Event) error {
	payload, err := json.Marshal(e)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, appendLimit)
	defer cancel()
	ack, err := t.js.Publish(ctx, eventSubject(e.Type), payload)
	if err != nil {
		return fmt.Errorf("the transcript cannot be written (%w): is the data folder's disk full?", err)
	}
	t.Seq = ack.Sequence
	return nil
}

// Last returns the newest event of a type, or a zero Event if there is none.
func (t *Transcript) Last(ctx context.Context, kind msg.EventType) (msg.Event, error) {
	var e msg.Event
	stored, err := t.stream.GetLastMsgForSubject(ctx, eventSubject(kind))
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return e, nil
	}
	if err == nil {
		err = json.Unmarshal(stored.Data, &e)
	}
	return e, err
}

// Follow delivers the transcript's events after number seq, each once and in order, and then new
// ones as they happen, across changes of host. It stops when ctx ends; the channel stays open.
func (c *Client) Follow(ctx context.Context, seq uint64) (<-chan msg.Event, error) {
	js, err := jetstream.New(c.conn)
	if err != nil {
		return nil, err
	}
	if err := c.await(ctx); err != nil {
		return nil, err
	}
	consumer, err := js.OrderedConsumer(ctx, stream, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: seq + 1,
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the transcript: %w", err)
	}
	events := make(chan msg.Event)
	reading, err := consumer.Consume(func(m jetstream.Msg) {
		var e msg.Event
		meta, err := m.Metadata()
		if errors.Join(err, json.Unmarshal(m.Data(), &e)) != nil {
			return
		}
		e.Seq = meta.Sequence.Stream
		select {
		case events <- e:
		case <-ctx.Done():
		}
	}, jetstream.PullMaxBytes(2*maxPayload))
	if err != nil {
		return nil, fmt.Errorf("cannot read the transcript: %w", err)
	}
	context.AfterFunc(ctx, reading.Stop)
	return events, nil
}
