// Package agents is the one interface behind which every coding agent runs. The packages below it
// each speak one protocol to a long-lived child process.
package agents

import (
	"context"
	"encoding/json"
	"log/slog"
)

// Agent is a running agent with one conversation.
type Agent interface {
	// Prompt runs one turn and returns when it has ended. Calls must not overlap. It calls emit in
	// order, never after it has returned, and emit must not block for long.
	//
	// Cancelling ctx interrupts the turn: Prompt returns ctx.Err() once the agent is ready for the
	// next one, or has been killed for not answering. Any other error is a *Failure.
	Prompt(ctx context.Context, p Prompt, emit func(Event)) error
	// SetMode changes the mode at once, also during a turn, as far as the protocol allows. Its error
	// is ErrRestart or a *Failure, and the mode is then as it was.
	SetMode(ctx context.Context, id string) error
	// Offer returns what the agent can do in its present mode.
	Offer() Offer
	// Session returns the id that resumes this conversation, or "" while there is nothing to resume.
	Session() string
	// Exited is closed when the agent's process has ended, for whatever reason. Err then tells why.
	Exited() <-chan struct{}
	Err() error
	// Close ends the process and all it started, in a bounded time. It is safe to call twice.
	Close() error
}

// Start launches an agent and returns when it can take a prompt. ctx bounds only the launch.
// Its error is a *Failure, or ctx.Err().
type Start func(ctx context.Context, cfg Config) (Agent, error)

// Config says how to run an agent.
type Config struct {
	// Folder is the working folder. It exists.
	Folder string
	// Path, Args, Model and Mode are the profile's cli_path, cli_args, model and permission_mode.
	// Empty values leave the choice to the provider.
	Path  string
	Args  []string
	Model string
	Mode  string
	// Env is the child's whole environment, before the provider adds to it.
	Env []string
	// Instructions tell the agent how to write for a listener. They add to its own system prompt.
	Instructions string
	// Resume is a Session of an earlier run. If it cannot be resumed the agent starts afresh and
	// says so through Notice.
	Resume string
	// Ask puts a request to the user and blocks until they answer. ctx is cancelled when the agent
	// withdraws it, the turn is interrupted or the process ends; Ask then returns an error, which
	// is neither an allow nor the user's denial. Calls may overlap.
	Ask func(ctx context.Context, r Request) (Decision, error)
	// ModeChanged tells that the agent has left its mode by the user's answer, as when a plan is approved.
	ModeChanged func(id string)
	// Displaced reports whether another face is at work in the folder. Between turns, work that was
	// left in the background is then read-only. It may be nil.
	Displaced func() bool
	// Spent reports usage that has not been reported before. It may come at any time.
	Spent func(Usage)
	// Notice shows the user a sentence.
	Notice func(text string)
	// Log gets no prompts, replies or secrets.
	Log *slog.Logger
}

// Prompt is one turn's input.
type Prompt struct {
	// Text is what the agent reads.
	Text string
	// ReadOnly marks a turn in which the agent must not change files, whatever its mode and whatever
	// the user has always allowed. Requests that could change any are declined without being asked.
	ReadOnly bool
	// Role ("lead", "comment" or "conclude") and Question repeat, for scripted agents, what Text says.
	Role     string
	Question string
}

// Event is a piece of a turn's output: reply text, a tool that starts, or, with no field set, a bare
// sign of life such as thinking or a tool's progress.
type Event struct {
	// Text is valid UTF-8. Separate messages of one turn are joined by a blank line.
	Text string
	Tool string
	// Detail is what the tool works on, in one short line: a command or a path.
	Detail string
}

// Request is an action that needs the user's permission.
type Request struct {
	Tool string
	// Action completes "Claude wants to ...": "run npm test", "edit /src/main.go". It comes from the
	// tool's real input, never from the model's description of it.
	Action string
	// Input is the tool's whole input, as a JSON object of at most MaxInput bytes.
	Input json.RawMessage
	// Always completes "always allow ...", for this run of the agent: "commands that start with npm
	// test". It is empty if the request can be allowed only once.
	Always string
	// Editable is true if the action can be allowed with other input.
	Editable bool
	// Choices are further answers that the provider offers.
	Choices []Choice
	// Question is true when the agent wants an answer rather than a permission. Action is then the
	// question, and an allow needs a Choice or a Message.
	Question bool
}

// Choice is one way to answer a Request.
type Choice struct {
	ID, Label string
	// Allow is false for a choice that refuses.
	Allow bool
}

// MaxInput is the largest tool input that is put to the user. A larger request is declined, with a Notice.
const MaxInput = 1 << 20

// Decision is the user's answer to a Request.
type Decision struct {
	Allow bool
	// Always, Choice (an ID) and Input are set only where the Request offers them.
	Always bool
	Choice string
	Input  json.RawMessage
	// Message goes to the agent with a denial, or is the user's own answer to a Question.
	Message string
}
