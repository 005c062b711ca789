// Passes OpenCode's calls to `parley hook`, and wakes an idle session with Parley's news.
// `parley init` writes this file.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import path from "node:path";

const project = fileURLToPath(new URL("../..", import.meta.url));
const workspace = path.join(project, WORKSPACE);
const blocked = 2;

export const Parley = async ({ client, directory }) => {
  const subagents = new Set();

  const run = (args, input) =>
    new Promise((resolve) => {
      const done = (failure, stdout, stderr) => resolve({ status: failure?.code ?? 0, stdout, stderr });
      const child = execFile("parley", [...args, "--dir", workspace], { cwd: directory }, done);
      child.stdin?.on("error", () => {}).end(input);
    });

  const warn = (message) => client.tui.showToast({ body: { message, variant: "warning" } });

  // hook throws if the call is refused, and else returns what to add to the agent's context.
  const hook = async (event, session, call) => {
    const payload = { hook_event_name: event, session_id: session, cwd: directory, ...call };
    if (subagents.has(session)) payload.agent_id = session;
    const { status, stdout, stderr } = await run(["hook", "opencode"], JSON.stringify(payload));
    if (status === blocked) throw new Error(stderr);
    if (status !== 0) warn(stderr || "Parley is not installed, so its gate is off.");
    const context = stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
    return context ? "\n\n" + context : "";
  };

  // A second waker for the same session ends at once, and says nothing.
  const listen = async (id) => {
    const { status, stdout } = await run(["wake", "opencode", "--session", id]);
    if (status === 0 && stdout) {
      await client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text: stdout }] } });
    }
  };

  return {
    config: async (config) => {
      config.mcp = { parley: { type: "local", command: ["parley", "mcp", "--dir", workspace] }, ...config.mcp };
    },
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id);
      if (type === "session.compacted") await hook("SessionStart", properties.sessionID, { source: "compact" });
      if (type === "session.idle" && !subagents.has(properties.sessionID)) listen(properties.sessionID);
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const prompt = parts.findLast((part) => part.type === "text");
      if (prompt) prompt.text += await hook("UserPromptSubmit", sessionID);
    },
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      await hook("PreToolUse", sessionID, { tool_name: tool, tool_input: args });
    },
    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      const call = { tool_name: tool, tool_input: args, tool_response: result.output ?? result.content };
      const context = await hook("PostToolUse", sessionID, call);
      if (context && result.content) result.content.push({ type: "text", text: context });
      else if (context) result.output += context;
    },
  };
};
