package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// subagentMark opens a subagent's prompt, and so tells its requests from its parent's.
const subagentMark = "You are the helper."

// move is one answer of the scripted model. With no tool, it ends the turn.
type move struct {
	tool string
	// input is an object, or a string for a tool that takes free text.
	input json.RawMessage
	// hears must be new in the request that the move answers.
	hears []string
	// meanwhile runs before the answer is sent.
	meanwhile func()
}

func (m move) after(hears ...string) move {
	m.hears = hears
	return m
}

// lane is the moves that are left for an agent or its subagent.
type lane struct {
	moves []move
	// last is the previous request.
	last string
}

// model plays one pane's moves, in any of the three providers' protocols.
type model struct {
	mu              sync.Mutex
	agent, subagent lane
	calls           int
	missed          []string
	log             io.Writer
}

func (m *model) queue(l *lane, moves ...move) {
	m.mu.Lock()
	defer m.mu.Unlock()
	l.moves = append(l.moves, moves...)
}

// progress returns how many moves are left, and what the model should have heard and did not.
func (m *model) progress() (left int, missed []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.agent.moves) + len(m.subagent.moves), m.missed
}

// heard returns all that the agent's model was last sent.
func (m *model) heard() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.agent.last
}

func (m *model) next(request gjson.Result) (next move, id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls++
	id = fmt.Sprint(m.calls)
	offersTools := request.Get("tools.0").Exists() || request.Get(`input.#(type=="additional_tools")`).Exists()
	if !offersTools || request.Get("text.format").Exists() {
		return move{}, id // The program wants a title or a summary.
	}
	heard := heardIn(request)
	l := &m.agent
	if strings.Contains(heard, subagentMark) {
		l = &m.subagent
	}
	if len(l.moves) > 0 {
		next = l.moves[0]
		l.moves = l.moves[1:]
	}
	for _, words := range next.hears {
		if strings.Count(heard, words) <= strings.Count(l.last, words) {
			m.missed = append(m.missed, words)
		}
	}
	fmt.Fprintf(m.log, "<- %s\n-> %s %s\n", heard[max(0, len(heard)-3000):], next.tool, next.input)
	l.last = heard
	return next, id
}

// heardIn returns all of a conversation that the model did not write itself.
func heardIn(request gjson.Result) string {
	var heard strings.Builder
	for _, list := range request.Get("[messages,input,contents]").Array() {
		for _, message := range list.Array() {
			role := message.Get("role").Str
			if role != "assistant" && role != "model" && !strings.HasSuffix(message.Get("type").Str, "_call") {
				heard.WriteString(message.Raw)
			}
		}
	}
	return heard.String()
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	if strings.Contains(strings.ToLower(r.URL.Path), "count") {
		fmt.Fprint(w, `{"input_tokens":1,"totalTokens":1}`)
		return
	}
	next, id := m.next(gjson.ParseBytes(body))
	if next.meanwhile != nil {
		next.meanwhile()
	}
	events := geminiEvents(next)
	switch {
	case strings.HasSuffix(r.URL.Path, "/messages"):
		events = anthropicEvents(next, id)
	case strings.HasSuffix(r.URL.Path, "/responses"):
		events = openAIEvents(next, id)
	case strings.HasSuffix(r.URL.Path, ":generateContent"):
		fmt.Fprint(w, events[0])
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if kind := gjson.Get(event, "type").Str; kind != "" {
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}
