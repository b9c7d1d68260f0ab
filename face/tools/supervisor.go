// Package tools holds the MCP servers that agents call.
package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wireface/agents"
	"wireface/bus"
	"wireface/bus/msg"
	"wireface/bus/user"
	"wireface/data"
)

// Supervisor lets one agent watch over others.
type Supervisor struct {
	// Caller is the face whose agent started this server. It is empty for an agent outside any room,
	// which the user set up, and which acts for them.
	Caller string
	// Connect opens the room, which is the one with this face unless that is empty.
	Connect  func(ctx context.Context, face string) (*user.Conn, error)
	Provider func(name string) (agents.Provider, error)
	// Taken reports whether a face with this id runs, or has settings stored.
	Taken func(id string) bool
	// Spawn starts a face that ends with this server, and returns when it is in the room.
	Spawn func(room, id, parent string, profile data.Profile) error

	creating sync.Mutex // held from choosing a child's name until it is taken
}

// Server returns the MCP server.
func (s *Supervisor) Server() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "wireface", Version: "1"}, nil)
	add(s, server, "list_agents", "List the agents in the room, with their states and modes.", true, s.listAgents)
	add(s, server, "list_pending_permissions", "List the permission requests that are waiting for an answer, oldest first.", true, s.listPending)
	add(s, server, "respond_to_permission", "Allow or deny another agent's request. An agent that is itself in the room can only deny: allowing is up to the user.", false, s.respond)
	add(s, server, "send_prompt", "Send a prompt to an agent, and wait for its reply. An agent that is itself in the room can prompt only those it created.", false, s.sendPrompt)
	add(s, server, "create_agent", "Start a child agent, which lasts as long as this server. Give it work with send_prompt.", false, s.createAgent)
	return server
}

// about is implemented by the arguments of a tool that concerns one face.
type about interface{ face() string }

// add registers a tool that works on the room. Each call has a connection of its own.
func add[In any](s *Supervisor, server *mcp.Server, name, description string, looks bool, run func(context.Context, *user.Conn, In) (any, error)) {
	tool := &mcp.Tool{Name: name, Description: description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: looks}}
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		face := s.Caller
		if subject, ok := any(in).(about); ok && face == "" {
			face = subject.face()
		}
		c, err := s.Connect(ctx, face)
		if err != nil {
			return nil, nil, err
		}
		defer c.Close()
		out, err := run(ctx, c, in)
		return nil, out, err
	})
}

type object = map[string]any

func (s *Supervisor) listAgents(_ context.Context, c *user.Conn, _ struct{}) (any, error) {
	type agent struct {
		AgentID string `json:"agentId"`
		msg.Member
	}
	list := []agent{}
	for _, m := range c.Roster.Members {
		list = append(list, agent{m.Face, m})
	}
	return object{"agents": list}, nil
}

func (s *Supervisor) listPending(_ context.Context, c *user.Conn, _ struct{}) (any, error) {
	type permission struct {
		AgentID   string `json:"agentId"`
		RequestID string `json:"requestId"`
		msg.Request
	}
	list := []permission{}
	for _, q := range c.Roster.Requests {
		list = append(list, permission{q.Face, q.ID, q})
	}
	return object{"permissions": list}, nil
}

type response struct {
	AgentID   string `json:"agentId"`
	RequestID string `json:"requestId"`
	Response  struct {
		Behavior     string `json:"behavior" jsonschema:"allow or deny"`
		Message      string `json:"message,omitempty" jsonschema:"why it is denied, or the answer to a question"`
		Interrupt    bool   `json:"interrupt,omitempty" jsonschema:"with deny: also end the agent's turn"`
		UpdatedInput object `json:"updatedInput,omitempty" jsonschema:"with allow: the tool input to use instead, if the request is editable"`
		Choice       string `json:"choice,omitempty" jsonschema:"the id of one of the request's choices"`
	} `json:"response"`
}

func (r response) face() string { return r.AgentID }

func (s *Supervisor) respond(ctx context.Context, c *user.Conn, in response) (any, error) {
	r := in.Response
	answer := msg.Answer{
		Face: strings.ToLower(in.AgentID), ID: in.RequestID, Allow: r.Behavior == "allow",
		Message: r.Message, Interrupt: r.Interrupt, Choice: r.Choice, By: s.Caller,
	}
	switch {
	case r.Behavior != "allow" && r.Behavior != "deny":
		return nil, fmt.Errorf(`behavior is %.40q: use "allow" or "deny"`, r.Behavior)
	case s.Caller != "" && answer.Face == s.Caller:
		return nil, errors.New("an agent cannot answer its own request")
	case s.Caller != "" && answer.Allow:
		return nil, errors.New("allowing needs the user's say-so. The request stays open for them: tell them what you recommend")
	}
	if r.UpdatedInput != nil {
		var err error
		if answer.Input, err = json.Marshal(r.UpdatedInput); err != nil {
			return nil, err
		}
	}
	return object{"outcome": answer.Outcome()}, c.Call(ctx, bus.Room, answer, nil)
}

type prompt struct {
	AgentID string `json:"agentId"`
	Prompt  string `json:"prompt"`
}

func (p prompt) face() string { return p.AgentID }

func (s *Supervisor) sendPrompt(ctx context.Context, c *user.Conn, in prompt) (any, error) {
	var question any = msg.Say{To: in.AgentID, Text: in.Prompt}
	if s.Caller != "" {
		question = msg.Delegate{From: s.Caller, To: in.AgentID, Text: in.Prompt}
	}
	type reply struct {
		AgentID string   `json:"agentId"`
		Role    msg.Role `json:"role"`
		Text    string   `json:"text"`
	}
	var replies []reply
	err := c.Ask(ctx, question, func(e msg.Event) error {
		if e.Type == msg.FaceSaid || e.Type == msg.Reported {
			replies = append(replies, reply{e.Face, e.Role, e.Text})
		}
		return nil
	})
	if err == nil && len(replies) == 0 {
		err = errors.New("there is no reply: the agent passed, or the user stopped it")
	}
	return object{"replies": replies}, err
}
