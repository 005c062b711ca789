package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// quote spells a string, or an object of strings, as JSON.
func quote[T string | map[string]string](value T) json.RawMessage {
	data, _ := json.Marshal(value) // Neither can fail.
	return data
}

func anthropicEvents(m move, id string) []string {
	block, delta, reason := `{"type":"text","text":""}`, `{"type":"text_delta","text":"Done."}`, "end_turn"
	if m.tool != "" {
		block = fmt.Sprintf(`{"type":"tool_use","id":"toolu_%s","name":%q,"input":{}}`, id, m.tool)
		delta = fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quote(string(m.input)))
		reason = "tool_use"
	}
	return []string{
		`{"type":"message_start","message":{"id":"msg_` + id + `","type":"message","role":"assistant",` +
			`"model":"scripted","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + reason + `"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	}
}

func openAIEvents(m move, id string) []string {
	item := `{"type":"message","role":"assistant","id":"msg_` + id +
		`","content":[{"type":"output_text","text":"Done."}]}`
	namespace, name, namespaced := strings.Cut(m.tool, ".")
	switch {
	case namespaced:
		const format = `{"type":"function_call","call_id":"call_%s","namespace":%q,"name":%q,"arguments":%s}`
		item = fmt.Sprintf(format, id, namespace, name, quote(string(m.input)))
	case m.tool != "":
		item = fmt.Sprintf(`{"type":"custom_tool_call","call_id":"call_%s","name":%q,"input":%s}`, id, m.tool, m.input)
	}
	return []string{
		`{"type":"response.created","response":{"id":"r` + id + `"}}`,
		`{"type":"response.output_item.done","item":` + item + `}`,
		`{"type":"response.completed","response":{"id":"r` + id + `",` +
			`"usage":{"input_tokens":1,"output_tokens":1,"total_tokens":2}}}`,
	}
}

func geminiEvents(m move) []string {
	part := `{"text":"Done."}`
	if m.tool != "" {
		part = fmt.Sprintf(`{"functionCall":{"name":%q,"args":%s},"thoughtSignature":"AAAA"}`, m.tool, m.input)
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}],` +
		`"usageMetadata":{"promptTokenCount":1,"candidatesTokenCount":1,"totalTokenCount":2}}`}
}
