package acp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"wireface/agents"
)

// Open resumes or starts the conversation, and chooses the configured mode and model. It is a Handshake.
func (a *Agent) Open() error {
	hello, err := a.call(context.Background(), sdk.AgentMethodInitialize, sdk.InitializeRequest{
		ProtocolVersion: sdk.ProtocolVersionNumber, ClientInfo: &sdk.Implementation{Name: "wireface", Version: "1"},
		ClientCapabilities: sdk.ClientCapabilities{Meta: a.row.Meta, Elicitation: &sdk.ElicitationCapabilities{Form: &sdk.ElicitationFormCapabilities{}}},
	})
	if err != nil {
		return err
	}
	if version := hello.Get("protocolVersion"); version.Int() != sdk.ProtocolVersionNumber {
		return a.Failure(agents.Other, fmt.Sprintf("it speaks version %s of ACP, not version %d", version, sdk.ProtocolVersionNumber))
	}
	session, err := a.openSession(hello.Get("agentCapabilities"))
	if err != nil {
		return err
	}
	a.learn(session)
	if err := a.SetMode(context.Background(), a.Config.Mode); err != nil {
		return err
	}
	return a.setModel(session)
}

// learn notes the settings and the models that the session reports.
func (a *Agent) learn(session gjson.Result) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.settings.read(session)
	if !session.Get("modes").IsObject() {
		a.settings.modeOption = option(session, "mode").Get("id").Str
	}
	listed := choices(session, "model")
	if len(listed) == 0 {
		listed = session.Get("models.availableModels").Array()
	}
	for _, m := range listed {
		a.models = append(a.models, cmp.Or(m.Get("value").Str, m.Get("modelId").Str))
	}
}

// ID returns the id of the open session.
func (a *Agent) ID() sdk.SessionId {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.id
}

func (a *Agent) setID(id string, resumed bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.id, a.meter = sdk.SessionId(id), meter{resumed: resumed}
}

func (a *Agent) openSession(capabilities gjson.Result) (gjson.Result, error) {
	method := ""
	if capabilities.Get("sessionCapabilities.resume").IsObject() {
		method = sdk.AgentMethodSessionResume
	} else if capabilities.Get("loadSession").Bool() {
		method = sdk.AgentMethodSessionLoad // the history that this replays falls outside any turn
	}
	a.resumable = method != ""
	id, none := a.Config.Resume, []sdk.McpServer{}
	fresh := sync.OnceValues(func() (gjson.Result, error) {
		return a.call(context.Background(), sdk.AgentMethodSessionNew, sdk.NewSessionRequest{Cwd: a.Config.Folder, McpServers: none})
	})
	if a.row.Reported {
		// Only a new session tells which mode the agent starts in.
		session, err := fresh()
		if err != nil {
			return session, err
		}
		a.mu.Lock()
		a.modes = withReported(a.modes, session)
		a.mu.Unlock()
	}
	if id != "" && a.resumable {
		a.setID(id, true)
		session, err := a.call(context.Background(), method, sdk.LoadSessionRequest{SessionId: sdk.SessionId(id), Cwd: a.Config.Folder, McpServers: none})
		if err == nil {
			a.SetSession(id)
			return session, nil
		}
	}
	session, err := fresh()
	if err == nil && id != "" {
		a.NoticeFreshStart()
	}
	a.setID(session.Get("sessionId").Str, false)
	return session, err
}

// setModel uses the session's model option, or else the older call that some agents have instead.
func (a *Agent) setModel(session gjson.Result) error {
	name := a.Config.Model
	if name == "" {
		return nil
	}
	method, params := "session/set_model", any(map[string]any{"sessionId": a.ID(), "modelId": name})
	if id := option(session, "model").Get("id").Str; id != "" {
		method, params = sdk.AgentMethodSessionSetConfigOption, a.optionValue(id, name)
	}
	_, err := a.call(context.Background(), method, params)
	if failure, ok := errors.AsType[*agents.Failure](err); ok && failure.Cause == agents.Other {
		failure.Reason += " Check backend.model."
	}
	return err
}
