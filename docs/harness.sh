#!/bin/sh
# Plays one role of one contract with any agent that reads a prompt on stdin
# and prints its answer. Run it once for each role, with Parley beside them:
#   TASK='Add undo' harness.sh generator sprint-1 claude -p
#   harness.sh evaluator sprint-1 codex exec -
# Exits 0 when the person accepts the work, else 1.
[ $# -ge 3 ] || { echo "usage: $0 generator|evaluator CONTRACT AGENT..." >&2; exit 2; }
export PARLEY_ROLE="$1" PARLEY_CONTRACT="$2"
shift 2
first='' news='' refusal='' tries=0

ask() {
	case $1 in
	propose) echo "Change no code. Print a contract for: $TASK. Its form:"; parley new "$PARLEY_CONTRACT" ;;
	handoff) echo "Build what the contract says, then print a handoff. Its form:"; parley new "$PARLEY_CONTRACT" --kind handoff ;;
	review) echo "Print 'Verdict: accept' or 'Verdict: revise', and lines such as '- **C1** OBJECT: why'." ;;
	grade) echo "Test each criterion yourself. Print 'Verdict: PASS' or 'Verdict: FAIL', and lines such as '- **C2** FAIL: why'." ;;
	say) echo "Change nothing. Print your answer to the person's question." ;;
	esac
	printf 'Print only that. It is submitted for you.\n\n%s\n\n%s\n' "$news" "$refusal"
}

step() {
	case $news in *"
The person asks you:
"*) echo say; return ;; esac
	parley gate >/dev/null 2>&1 && set -- handoff grade || set -- propose review
	[ "$PARLEY_ROLE" = generator ] && echo "$1" || echo "$2"
}

submit() {
	[ "$1" = say ] && { parley say "$PARLEY_CONTRACT" -m "$answer"; return; }
	printf '%s\n' "$answer" | parley "$1" "$PARLEY_CONTRACT" -
}

# Each answer comes from a new context, so each wait tells everything.
# A generator starts by proposing. Every other turn starts with a wait.
[ "$PARLEY_ROLE" = generator ] && ! parley status "$PARLEY_CONTRACT" >/dev/null 2>&1 && first=yes
while [ "$first" ] || news=$(parley wait --as "$PARLEY_ROLE" --timeout 0 --full); do
	step=$(step)
	answer=$(ask "$step" | PARLEY_STEP=$step "$@") || exit 1
	[ "$step" = "$(step)" ] || continue # The gate moved meanwhile, so the answer is stale.
	refusal=$(submit "$step" 2>&1) && first='' refusal='' tries=0
	[ -z "$refusal" ] || [ $((tries += 1)) -lt 3 ] || { printf '%s\n' "$refusal" >&2; exit 1; }
done
printf '%s\n' "$news"
parley wait --until accepted --timeout 1ms >/dev/null || exit 1
