// Wakes an idle Copilot CLI session with Parley's news. `parley init` writes this file.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import path from "node:path";
import { joinSession } from "@github/copilot-sdk/extension";

const project = fileURLToPath(new URL("../../..", import.meta.url));
const workspace = path.join(project, WORKSPACE);
const session = await joinSession({});

// A second waker for the same session ends at once, and says nothing.
function listen() {
  const args = ["wake", "copilot", "--session", session.sessionId, "--dir", workspace];
  execFile("parley", args, (failure, message) => {
    if (!failure && message) session.send({ prompt: message });
  });
}

session.on("session.idle", listen);
listen();
