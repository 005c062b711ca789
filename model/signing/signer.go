// Package signing signs decisions with an SSH key and verifies them against a
// list of signers, in the format of ssh-keygen -Y.
//
// It reads key files and talks to the local ssh-agent. It touches no journal,
// and never asks for a passphrase: that is the ssh-agent's job.
package signing

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

// namespace keeps a signature made for anything else, such as a git commit,
// from counting as a decision.
const namespace = "parley-decision"

// agentTimeout leaves the person time to confirm or to touch a security key.
const agentTimeout = time.Minute

// Signer returns the function that model.Journal.Append signs with.
//
// The file at path is a private key, or a public key whose private half
// ssh-agent holds. A private key that needs a passphrase or a security key also
// goes through ssh-agent. Nothing is read until there is something to sign, so
// a missing key stops a decision and nothing else.
func Signer(path string) func(message []byte) (string, error) {
	return func(message []byte) (string, error) {
		signature, err := sign(path, message)
		if err != nil {
			return "", fmt.Errorf("cannot sign with %s: %w", path, err)
		}
		return string(sshsig.Armor(signature)), nil
	}
}

func sign(path string, message []byte) (*sshsig.Signature, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if public, _, _, _, err := ssh.ParseAuthorizedKey(data); err == nil {
		return signThroughAgent(public, message, "this is a public key")
	}
	signer, err := ssh.ParsePrivateKey(data)
	if err == nil {
		return signWith(signer, message)
	}
	why := "only ssh-agent can use this kind of key"
	var locked *ssh.PassphraseMissingError
	if errors.As(err, &locked) {
		why = "the key needs a passphrase"
		if locked.PublicKey != nil {
			return signThroughAgent(locked.PublicKey, message, why)
		}
	}
	if public := publicHalf(path); public != nil {
		return signThroughAgent(public, message, why)
	}
	if locked != nil {
		return nil, errors.New(why + ": run ssh-add on it, and set signing_key to its public key")
	}
	return nil, fmt.Errorf("not an SSH key: %w", err)
}

// publicHalf returns the key that ssh-keygen leaves beside a private one, or nil.
func publicHalf(path string) ssh.PublicKey {
	data, err := readFile(path + ".pub")
	if err != nil {
		return nil
	}
	public, _, _, _, err := ssh.ParseAuthorizedKey(data)
	if err != nil {
		return nil
	}
	return public
}

func signThroughAgent(public ssh.PublicKey, message []byte, why string) (*sshsig.Signature, error) {
	socket := os.Getenv("SSH_AUTH_SOCK")
	if socket == "" {
		return nil, errors.New(why + ", and SSH_AUTH_SOCK is not set: start ssh-agent and add the key with ssh-add")
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return nil, fmt.Errorf("%s, and ssh-agent does not answer: %w", why, err)
	}
	defer func() { _ = conn.Close() }()
	if err := conn.SetDeadline(time.Now().Add(agentTimeout)); err != nil {
		return nil, err
	}
	signers, err := agent.NewClient(conn).Signers()
	if err != nil {
		return nil, fmt.Errorf("%s, and ssh-agent did not list its keys: %w", why, err)
	}
	for _, signer := range signers {
		if bytes.Equal(signer.PublicKey().Marshal(), public.Marshal()) {
			signature, err := signWith(signer, message)
			if err != nil {
				return nil, fmt.Errorf("ssh-agent did not sign: %w", err)
			}
			return signature, nil
		}
	}
	key := ssh.FingerprintSHA256(public)
	return nil, fmt.Errorf("%s, and ssh-agent does not hold %s: add it with ssh-add", why, key)
}

func signWith(signer ssh.Signer, message []byte) (*sshsig.Signature, error) {
	return sshsig.Sign(bytes.NewReader(message), signer, sshsig.HashSHA512, namespace)
}
