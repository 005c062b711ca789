package hook

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/model/sanitize"
)

// reply is the hook's answer. The zero value is silence.
type reply struct {
	// refusal blocks the call, and says why.
	refusal string
	// context is added to the agent's.
	context string
	// approvedPlan spares the person a second approval of a plan.
	approvedPlan bool
	// background is a command for the program to start in the agent's name.
	background string
}

// wireReply is a reply as the programs read it.
type wireReply struct {
	Specific *eventOutput `json:"hookSpecificOutput,omitempty"`
	// Copilot CLI reads these in place of the above, and no stderr.
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
}

type eventOutput struct {
	Event    string          `json:"hookEventName"`
	Context  string          `json:"additionalContext,omitempty"`
	Decision string          `json:"permissionDecision,omitempty"`
	Input    json.RawMessage `json:"updatedInput,omitempty"`
	TailCall *tailCall       `json:"tailToolCallRequest,omitempty"`
}

type tailCall struct {
	Name string `json:"name"`
	Args struct {
		Command     string `json:"command"`
		Description string `json:"description"`
		Background  bool   `json:"is_background"`
	} `json:"args"`
}

func (r reply) write(w io.Writer, c call) error {
	if out := r.wire(c); out != (wireReply{}) {
		if err := cmdenv.JSONLine(w, out); err != nil && r.refusal == "" {
			return warn(err)
		}
	}
	if r.refusal != "" {
		return &cmdenv.ExitError{Status: statusBlock, Message: r.refusal}
	}
	return nil
}

func (r reply) wire(c call) wireReply {
	isCopilot := c.program.Name == agent.Copilot
	switch {
	case r.refusal != "" && isCopilot:
		return wireReply{Decision: "deny", Reason: sanitize.Text(r.refusal)}
	case r.refusal != "" || r == reply{}:
		return wireReply{}
	case isCopilot:
		return wireReply{Context: sanitize.Text(r.context)}
	}
	out := &eventOutput{Event: c.event, Context: sanitize.Text(r.context)}
	if r.approvedPlan {
		out.Decision = "allow"
		out.Input = json.RawMessage(c.input.Raw) // Without its input, Claude Code asks all the same.
	}
	if r.background != "" {
		out.TailCall = &tailCall{Name: c.program.ShellTools[0]}
		out.TailCall.Args.Command = r.background
		out.TailCall.Args.Description = "Listen for the person's decisions"
		out.TailCall.Args.Background = true
	}
	return wireReply{Specific: out}
}

func paragraphs(texts ...string) string {
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
