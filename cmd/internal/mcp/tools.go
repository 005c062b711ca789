package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/model/sanitize"
)

// longestWait stays under the minute that clients commonly allow one call.
const longestWait = 50 * time.Second

type tools struct {
	exchange exchange.Exchange
	// serving ends when the server stops, and running waits end with it.
	serving context.Context
}

type statusInput struct {
	Contract string `json:"contract,omitempty" jsonschema:"a contract's id; leave out for all"`
}

type targetInput struct {
	Contract string `json:"contract,omitempty" jsonschema:"a contract's id"`
	Path     string `json:"path,omitempty" jsonschema:"a file in the project, instead of a contract"`
}

type submitInput struct {
	Contract string `json:"contract" jsonschema:"the contract's id, such as sprint-3"`
	Text     string `json:"text,omitempty" jsonschema:"the whole text, as Markdown, JSON or YAML"`
	Path     string `json:"path,omitempty" jsonschema:"a file in the project, instead of text"`
	Terms    string `json:"terms,omitempty" jsonschema:"the digest of the terms that you read, as wait gave it"`
}

type waitInput struct {
	Contract string  `json:"contract,omitempty" jsonschema:"a contract's id, which may not exist yet; omit for any"`
	As       string  `json:"as,omitempty" jsonschema:"your role: generator or evaluator"`
	Until    string  `json:"until,omitempty" jsonschema:"a state to wait for instead, such as approved or accepted"`
	Timeout  float64 `json:"timeout_seconds,omitempty" jsonschema:"at most 50, which is the default"`
	Full     bool    `json:"full,omitempty" jsonschema:"tell everything, not only what is new"`
}

type sayInput struct {
	Contract  string `json:"contract" jsonschema:"the contract's id"`
	Criterion string `json:"criterion,omitempty" jsonschema:"a criterion's id; leave out for the whole"`
	As        string `json:"as,omitempty" jsonschema:"your role: generator or evaluator"`
	Text      string `json:"text" jsonschema:"what to say, in at most 4000 characters"`
	Asks      bool   `json:"ask,omitempty" jsonschema:"true to ask the person for an answer"`
}

func (t tools) addTo(server *sdk.Server) {
	add(server, t.status, reading("status", "List the contracts with their state, turn and approval."))
	add(server, t.show, reading("show",
		"Show a contract's terms with each criterion's review, grade and the person's mark, or how a file reads."))
	add(server, t.lint, reading("lint",
		"Find untestable criteria and moved goalposts in a contract or a file, or in all contracts."))
	add(server, t.coverage, reading("coverage",
		"List the spec's features with the contracts that cover them, what is uncovered, and the non-goals."))
	add(server, t.submit(contract.RoleProposal), writing("propose",
		"Generator: send a whole proposal, or its next round. It needs a list under `## Acceptance criteria`, "+
			"with lines such as `- **C1** Delete removes the selected tile`."))
	add(server, t.submit(contract.RoleReview), writing("review",
		"Evaluator: review the terms. Send `Verdict: accept` or `Verdict: revise`, with lines such as "+
			"`- **C1** OK`, `- **C2** OBJECT: why` and `- **NEW** a missing criterion`."))
	add(server, t.submit(contract.RoleGrade), writing("grade",
		"Evaluator: grade the work. Send `Verdict: PASS` or `Verdict: FAIL`, with a line for every criterion, such as "+
			"`- **C1** PASS` or `- **C2** FAIL: what you saw`, and `- **NOTE** …` for anything else that you found."))
	add(server, t.submit(contract.RoleHandoff), writing("handoff",
		"Generator: hand over the built work, as YAML with handoff_version, work_item, base_commit, scope, "+
			"assumptions, evidence, integration_state, residual_risk and acceptance. "+
			"`parley new --kind handoff` prints one."))
	add(server, t.say, writing("say",
		"Answer the person's question, or ask them one. It is no part of the terms, and costs no round."))
	add(server, t.wait, reading("wait",
		"Wait for your turn, and get the objections, the person's notes and your next step. The result is yes, "+
			"no (stop), or pending, which is never a yes: call it again."))
}

// writing describes a tool that adds to the negotiation.
func writing(name, description string) *sdk.Tool {
	hints := &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	return &sdk.Tool{Name: name, Description: description, Annotations: hints}
}

// reading describes a tool that changes nothing in the negotiation.
func reading(name, description string) *sdk.Tool {
	tool := writing(name, description)
	tool.Annotations.ReadOnlyHint = true
	return tool
}

// add offers a tool whose result is the command's text, with its JSON beside it.
func add[In any](server *sdk.Server, call func(context.Context, In) (output.Report, error), tool *sdk.Tool) {
	handle := func(ctx context.Context, _ *sdk.CallToolRequest, in In) (*sdk.CallToolResult, any, error) {
		report, err := call(ctx, in)
		if err != nil {
			return nil, nil, errors.New(sanitize.Text(err.Error()))
		}
		var text strings.Builder
		var data bytes.Buffer
		report.Print(&text)
		if err := cmdenv.JSONLine(&data, report); err != nil {
			return nil, nil, err
		}
		return &sdk.CallToolResult{
			Content:           []sdk.Content{&sdk.TextContent{Text: text.String()}},
			StructuredContent: json.RawMessage(data.Bytes()),
		}, nil, nil
	}
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err) // Each input is a plain struct of this file's.
	}
	// Some clients add arguments of their own to every call.
	schema.AdditionalProperties = nil
	tool.InputSchema = schema
	sdk.AddTool(server, tool, handle)
}

func (t tools) status(ctx context.Context, in statusInput) (output.Report, error) {
	return t.exchange.Status(ctx, in.Contract)
}

func (t tools) coverage(ctx context.Context, in statusInput) (output.Report, error) {
	return t.exchange.Coverage(ctx, in.Contract)
}

func (in targetInput) name() (string, error) {
	if in.Contract != "" && in.Path != "" {
		return "", errors.New("give a contract or a path, not both")
	}
	return in.Contract + in.Path, nil
}

func (t tools) show(ctx context.Context, in targetInput) (output.Report, error) {
	name, err := in.name()
	if err != nil {
		return nil, err
	}
	return t.exchange.Show(ctx, name)
}

func (t tools) lint(ctx context.Context, in targetInput) (output.Report, error) {
	name, err := in.name()
	if err != nil {
		return nil, err
	}
	return t.exchange.Lint(ctx, name)
}

func (t tools) submit(role contract.Role) func(context.Context, submitInput) (output.Report, error) {
	return func(ctx context.Context, in submitInput) (output.Report, error) {
		if (in.Text == "") == (in.Path == "") {
			return nil, errors.New("give either text or a path")
		}
		return t.exchange.Submit(ctx, exchange.Submission{
			Role: role, Contract: in.Contract, File: in.Path, Text: []byte(in.Text), Terms: contract.Digest(in.Terms),
		})
	}
}

func (t tools) say(ctx context.Context, in sayInput) (output.Report, error) {
	return t.exchange.Say(ctx, exchange.Saying(in))
}

func (t tools) wait(ctx context.Context, in waitInput) (output.Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.serving, cancel)()
	wait := exchange.Wait{Contract: in.Contract, As: in.As, Until: in.Until, Timeout: longestWait, Full: in.Full}
	if in.Timeout > 0 && in.Timeout < longestWait.Seconds() {
		wait.Timeout = max(time.Duration(in.Timeout*float64(time.Second)), time.Millisecond)
	}
	var answer output.Answer
	err := t.exchange.Wait(ctx, wait, func(a output.Answer) error {
		answer = a
		// A client that has gone will not get it, so it must not count as delivered.
		return ctx.Err()
	})
	if errors.Is(err, exchange.ErrNoGoal) {
		return nil, errors.New(`say what to wait for: set "as" to generator or evaluator, or "until" to a state`)
	}
	return answer, err
}
