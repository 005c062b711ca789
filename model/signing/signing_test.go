package signing

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"parley/model"
)

var noon = time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newKey() crypto.Signer {
	_, key, _ := ed25519.GenerateKey(rand.Reader)
	return key
}

func publicLine(key crypto.Signer) string {
	return string(ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(key.Public()))))
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func privateFile(t *testing.T, key crypto.Signer) string {
	t.Helper()
	return write(t, "key", string(pem.EncodeToMemory(must(ssh.MarshalPrivateKey(key, "")))))
}

// serveAgent runs an ssh-agent that holds keys, on a socket of the test's own.
func serveAgent(t *testing.T, keys ...crypto.Signer) {
	t.Helper()
	ring := agent.NewKeyring()
	for _, key := range keys {
		if err := ring.Add(agent.AddedKey{PrivateKey: key}); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(t.TempDir()) // A socket's path must be short.
	listener := must(net.Listen("unix", "agent"))
	t.Cleanup(func() { _ = listener.Close() })
	t.Setenv("SSH_AUTH_SOCK", "agent")
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_ = agent.ServeAgent(ring, conn)
			_ = conn.Close()
		}
	}()
}

// approval is a decision as it comes back from a journal's file.
func approval(t *testing.T, keyFile string) model.Event {
	t.Helper()
	event := model.Event{
		Time: noon, Actor: "person", Decision: &model.Decision{Kind: model.DecideApprove, Path: "a.md", Version: "aa"},
	}
	_, lines, err := model.Journal{}.Append("one", Signer(keyFile), event)
	if err != nil {
		t.Fatal(err)
	}
	return model.ParseJournal("one.jsonl", lines).Events[0]
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestEachKindOfKeySigns(t *testing.T) {
	keys := []crypto.Signer{
		newKey(), must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), must(rsa.GenerateKey(rand.Reader, 2048)),
	}
	serveAgent(t, keys...)
	for _, key := range keys {
		trusted := must(LoadSigners(write(t, "signers", publicLine(key)))).Trusted("one")
		wantError(t, trusted(approval(t, privateFile(t, key))), "")
		wantError(t, trusted(approval(t, write(t, "key.pub", publicLine(key)))), "")
	}
}

func TestLockedKeyGoesThroughTheAgent(t *testing.T) {
	key := newKey()
	locked := write(t, "key",
		string(pem.EncodeToMemory(must(ssh.MarshalPrivateKeyWithPassphrase(key, "", []byte("secret"))))))
	signErr := func(path string) error {
		_, err := Signer(path)([]byte("message"))
		return err
	}
	t.Setenv("SSH_AUTH_SOCK", "")
	wantError(t, signErr(locked), "needs a passphrase, and SSH_AUTH_SOCK is not set")
	t.Setenv("SSH_AUTH_SOCK", filepath.Join(t.TempDir(), "gone"))
	wantError(t, signErr(locked), "ssh-agent does not answer")
	serveAgent(t, newKey())
	wantError(t, signErr(locked), "add it with ssh-add")
	wantError(t, signErr(write(t, "key", "hello")), "not an SSH key")
	wantError(t, signErr(t.TempDir()), "not a regular file")
	serveAgent(t, newKey(), key)
	wantError(t, must(parseSigners("signers", []byte(publicLine(key)))).Trusted("one")(approval(t, locked)), "")
}

func TestSignatureCannotBeMoved(t *testing.T) {
	key := newKey()
	keyFile := privateFile(t, key)
	signers := must(parseSigners("signers", []byte(publicLine(key))))
	wantError(t, signers.Trusted("two")(approval(t, keyFile)), "not made for this decision")
	for name, change := range map[string]func(*model.Event){
		"version":  func(e *model.Event) { e.Decision.Version = "bb" },
		"path":     func(e *model.Event) { e.Decision.Path = "b.md" },
		"decision": func(e *model.Event) { e.Decision.Kind = model.DecideAccept },
		"note":     func(e *model.Event) { e.Decision.Note = "fine" },
		"time":     func(e *model.Event) { e.Time = noon.Add(time.Hour) },
		"place":    func(e *model.Event) { e.After = []model.EventID{"a-later-revoke"} },
		"namespace": func(e *model.Event) {
			message := strings.NewReader(string(e.SignedBytes("one")))
			e.Signature = string(
				sshsig.Armor(must(sshsig.Sign(message, must(ssh.NewSignerFromKey(key)), sshsig.HashSHA512, "git"))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			event := approval(t, keyFile)
			change(&event)
			wantError(t, signers.Trusted("one")(event), "not made for this decision")
		})
	}
	stranger := approval(t, privateFile(t, newKey()))
	wantError(t, signers.Trusted("one")(stranger), "which is not in signers")
	stranger.Signature = "garbage"
	wantError(t, signers.Trusted("one")(stranger), "cannot be read")
	stranger.Signature = ""
	wantError(t, signers.Trusted("one")(stranger), "not signed")
}

func TestOptionsAreHonouredOrRefused(t *testing.T) {
	key := newKey()
	event := approval(t, privateFile(t, key))
	for prefix, want := range map[string]string{
		``:                                    "",
		`me@example.com `:                     "",
		`no-reply@example.com `:               "",
		`"Two Words" `:                        "",
		`me namespaces="git,parley-*" `:       "",
		`me namespaces="git" `:                "signers:2: its key may not sign",
		`namespaces="*,!parley-decision" `:    "may not sign",
		`me valid-after="20260101Z" `:         "",
		`me valid-after="202606151201Z" `:     "not valid until",
		`me valid-before="20260615115959Z" `:  "expired",
		`expiry-time="20270101" `:             "",
		`me valid-before="soon" `:             `signers:2: "soon" is not a time`,
		`*@example.com cert-authority `:       `signers:2: the option "cert-authority" cannot be honoured`,
		`cert-authority `:                     "cannot be honoured",
		`restrict `:                           "cannot be honoured",
		`command="echo a b",from="10.0.0.1" `: `"command" cannot be honoured`,
		`one two three `:                      "signers:2: no public key here",
	} {
		t.Run(prefix, func(t *testing.T) {
			signers, err := parseSigners("signers", []byte("# keys\r\n"+prefix+publicLine(key)))
			if err == nil {
				err = signers.Trusted("one")(event)
			}
			wantError(t, err, want)
		})
	}
	_, err := parseSigners("signers", []byte("# nobody\n"))
	wantError(t, err, "lists no keys")
}

func FuzzSigners(f *testing.F) {
	f.Add(`me namespaces="a,!b",valid-after="20260101" ` + publicLine(newKey()))
	f.Add("\"open\n\x85")
	f.Fuzz(func(t *testing.T, text string) {
		signers, err := parseSigners("signers", []byte(text))
		if err == nil && signers.verify([]byte("message"), text, noon) == nil {
			t.Error("a list of keys passed for a signature")
		}
	})
}
