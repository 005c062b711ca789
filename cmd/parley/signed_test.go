//go:build unix

package main

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"parley/cmd/tools/ptytest"
)

// newSigningKey returns the paths of a private key and of a list that holds it.
func newSigningKey(t *testing.T) (key, signers string) {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	block, blockErr := ssh.MarshalPrivateKey(private, "")
	listed, listedErr := ssh.NewPublicKey(public)
	if err := errors.Join(blockErr, listedErr); err != nil {
		t.Fatal(err)
	}
	key, signers = filepath.Join(t.TempDir(), "key"), filepath.Join(t.TempDir(), "signers")
	err := errors.Join(os.WriteFile(key, pem.EncodeToMemory(block), 0o600),
		os.WriteFile(signers, ssh.MarshalAuthorizedKey(listed), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	return key, signers
}

func setSigning(t *testing.T, desk *ptytest.Desk, settings string) {
	t.Helper()
	dir := filepath.Join(desk.Home, "config", "parley")
	err := errors.Join(os.MkdirAll(dir, 0o700),
		os.WriteFile(filepath.Join(dir, "config.yaml"), []byte(settings), 0o600))
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlySignedDecisionsCount(t *testing.T) {
	key, signers := newSigningKey(t)
	strangersKey, _ := newSigningKey(t)
	for name, settings := range map[string]string{"unsigned": "", "by a stranger": "signing_key: " + strangersKey} {
		t.Run(name, func(t *testing.T) {
			desk := ptytest.NewDesk(t)
			desk.Write("sprint-1-contract.md", editorTerms)
			setSigning(t, desk, settings)
			confirmAtTerminal(t, desk, "approve", "sprint-1")
			expectStatus(t, desk.Command("gate"), 0, "")
			expectStatus(t, desk.Command("gate", "--signers", signers), 1, "")

			setSigning(t, desk, "signers: "+signers+"\nsigning_key: "+key)
			expectStatus(t, desk.Command("gate"), 1, "")
			expectStatus(t, desk.Command("status", "sprint-1"), 0, "does not count")
			expectStatus(t, editCall(desk, "src/a.go"), 2, "closed")
			confirmAtTerminal(t, desk, "approve", "sprint-1")
			expectStatus(t, desk.Command("gate"), 0, "")
			expectStatus(t, editCall(desk, "src/a.go"), 0, "")
		})
	}
}

func TestSignedDecisionsInAnotherCheckout(t *testing.T) {
	key, signers := newSigningKey(t)
	desk := ptytest.NewDesk(t)
	desk.Write("sprint-1-contract.md", editorTerms)
	setSigning(t, desk, "signing_key: "+key)
	confirmAtTerminal(t, desk, "approve", "sprint-1")

	ci := ptytest.NewDesk(t)
	if err := os.CopyFS(ci.Dir, os.DirFS(desk.Dir)); err != nil {
		t.Fatal(err)
	}
	gate := []string{"gate", "sprint-1", "--read-only", "--signers"}
	expectStatus(t, ci.Command(append(gate, signers)...), 0, "")
	expectStatus(t, ci.Command(append(gate, signers+".missing")...), 1, "signers")

	journals, err := filepath.Glob(filepath.Join(ci.Dir, ".parley", "journal", "sprint-1*.jsonl"))
	if err != nil || len(journals) != 1 {
		t.Fatalf("journals: %q, %v", journals, err)
	}
	if err := os.Rename(journals[0], strings.TrimSuffix(journals[0], ".jsonl")+"0.jsonl"); err != nil {
		t.Fatal(err)
	}
	expectStatus(t, ci.Command("gate", "sprint-1", "--read-only"), 0, "")
	expectStatus(t, ci.Command(append(gate, signers)...), 1, "")
}
