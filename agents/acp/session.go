package acp

import (
	"errors"
	"fmt"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"wireface/agents"
)

// Open resumes or starts the conversation, and chooses the configured model and, unless it is "",
// the mode. It is a Handshake.
func (a *Agent) Open(mode string) error {
	hello, err := a.call(sdk.AgentMethodInitialize, sdk.InitializeRequest{
		ProtocolVersion: sdk.ProtocolVersionNumber, ClientInfo: &sdk.Implementation{Name: "wireface", Version: "1"},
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
	if mode != "" {
		if _, err := a.call(sdk.AgentMethodSessionSetMode, sdk.SetSessionModeRequest{SessionId: a.ID(), ModeId: sdk.SessionModeId(mode)}); err != nil {
			return err
		}
	}
	return a.setModel(session)
}

// ID returns the id of the open session.
func (a *Agent) ID() sdk.SessionId {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.id
}

func (a *Agent) setID(id string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.id = sdk.SessionId(id)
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
	if id != "" && a.resumable {
		session, err := a.call(method, sdk.LoadSessionRequest{SessionId: sdk.SessionId(id), Cwd: a.Config.Folder, McpServers: none})
		if err == nil {
			a.setID(id)
			a.SetSession(id)
			return session, nil
		}
	}
	session, err := a.call(sdk.AgentMethodSessionNew, sdk.NewSessionRequest{Cwd: a.Config.Folder, McpServers: none})
	if err == nil && id != "" {
		a.NoticeFreshStart()
	}
	a.setID(session.Get("sessionId").Str)
	return session, err
}

// setModel uses the session's model option, or else the older call that some agents have instead.
func (a *Agent) setModel(session gjson.Result) error {
	model := a.Config.Model
	if model == "" {
		return nil
	}
	method, params := "session/set_model", any(map[string]any{"sessionId": a.ID(), "modelId": model})
	if option := session.Get(`configOptions.#(category=="model").id`).Str; option != "" {
		method = sdk.AgentMethodSessionSetConfigOption
		params = sdk.SetSessionConfigOptionValueId{SessionId: a.ID(), ConfigId: sdk.SessionConfigId(option), Value: sdk.SessionConfigValueId(model)}
	}
	_, err := a.call(method, params)
	if failure, ok := errors.AsType[*agents.Failure](err); ok && failure.Cause == agents.Other {
		failure.Reason += " Check backend.model."
	}
	return err
}
