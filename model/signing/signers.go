package signing

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"

	"parley/model"
)

// Signers is the list of keys whose decisions count.
type Signers struct {
	path    string
	entries []entry
	digest  model.VersionID
}

// entry is one line of the list.
type entry struct {
	line int
	key  ssh.PublicKey
	// otherNamespace is set when the line is for other namespaces only.
	otherNamespace bool
	after, before  time.Time
}

// LoadSigners reads a file in the form of allowed_signers or authorized_keys.
// An option that it cannot honour is an error, never ignored.
func LoadSigners(path string) (*Signers, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the list of signers: %w", err)
	}
	return parseSigners(path, data)
}

func parseSigners(path string, data []byte) (*Signers, error) {
	s := &Signers{path: path, digest: model.VersionOf(data)}
	for i, line := range strings.Split(string(data), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		e, err := parseEntry(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		e.line = i + 1
		s.entries = append(s.entries, e)
	}
	if len(s.entries) == 0 {
		return nil, fmt.Errorf("%s lists no keys, so no decision could count", path)
	}
	return s, nil
}

// Digest changes whenever the list does, for those who cache what it verified.
func (s *Signers) Digest() model.VersionID { return s.digest }

// Trusted returns the function that says why a decision in key's journal does
// not count, or nil if it does.
func (s *Signers) Trusted(key model.Key) func(model.Event) error {
	return func(e model.Event) error { return s.verify(e.SignedBytes(key), e.Signature, e.Time) }
}

func (s *Signers) verify(message []byte, armored string, at time.Time) error {
	if armored == "" {
		return errors.New("it is not signed")
	}
	signature, err := sshsig.Unarmor([]byte(armored))
	if err != nil {
		return errors.New("its signature cannot be read")
	}
	key := signature.PublicKey
	if sshsig.Verify(bytes.NewReader(message), signature, key, signature.HashAlgorithm, namespace) != nil {
		return errors.New("its signature was not made for this decision")
	}
	refusal := fmt.Errorf("it is signed by %s, which is not in %s", ssh.FingerprintSHA256(key), s.path)
	for _, e := range s.entries {
		if !bytes.Equal(e.key.Marshal(), key.Marshal()) {
			continue
		}
		why := e.refuses(at)
		if why == "" {
			return nil
		}
		refusal = fmt.Errorf("%s:%d: its key %s", s.path, e.line, why)
	}
	return refusal
}

func (e entry) refuses(at time.Time) string {
	switch {
	case e.otherNamespace:
		return "may not sign in the namespace " + namespace
	case at.Before(e.after):
		return "was not valid until " + e.after.Format(time.RFC3339)
	case !e.before.IsZero() && at.After(e.before):
		return "expired at " + e.before.Format(time.RFC3339)
	}
	return ""
}

func parseEntry(line string) (entry, error) {
	key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(withoutPrincipals(line)))
	if err != nil {
		return entry{}, errors.New("no public key here: expected [NAME] [OPTIONS] TYPE KEY")
	}
	if _, ok := key.(*ssh.Certificate); ok {
		return entry{}, errors.New("certificates are not supported: list the key itself")
	}
	e := entry{key: key}
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		value = strings.Trim(value, `"`)
		switch strings.ToLower(name) {
		case "namespaces":
			e.otherNamespace = !admitsNamespace(value)
		case "valid-after":
			e.after, err = parseTime(value)
		case "valid-before", "expiry-time":
			e.before, err = parseTime(value)
		default:
			err = fmt.Errorf("the option %q cannot be honoured: "+
				"only namespaces, valid-after and valid-before can", name)
		}
		if err != nil {
			return entry{}, err
		}
	}
	return e, nil
}

// withoutPrincipals turns a line of allowed_signers into one of
// authorized_keys. The first field holds names unless it is a key type or options.
func withoutPrincipals(line string) string {
	if rest, quoted := strings.CutPrefix(line, `"`); quoted {
		_, rest, _ = strings.Cut(rest, `"`)
		return rest
	}
	_, _, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err == nil && (len(options) == 0 || isOption(options[0])) {
		return line
	}
	return strings.TrimPrefix(line, strings.Fields(line)[0])
}

func isOption(field string) bool {
	switch field = strings.ToLower(field); field {
	case "cert-authority", "restrict", "verify-required", "pty", "user-rc":
		return true
	}
	restricts := strings.HasPrefix(field, "no-") || strings.HasSuffix(field, "-forwarding")
	return strings.Contains(field, "=") || restricts && !strings.Contains(field, "@")
}

// admitsNamespace applies an OpenSSH pattern list, in which a match of a
// pattern with a leading "!" overrules all others.
func admitsNamespace(patterns string) bool {
	admitted := false
	for pattern := range strings.SplitSeq(patterns, ",") {
		pattern, negated := strings.CutPrefix(pattern, "!")
		if matched, _ := path.Match(pattern, namespace); matched {
			if negated {
				return false
			}
			admitted = true
		}
	}
	return admitted
}

// parseTime reads OpenSSH's time stamps, which are local unless they end in Z.
func parseTime(value string) (time.Time, error) {
	digits, utc := strings.CutSuffix(strings.ToUpper(value), "Z")
	zone := time.Local
	if utc {
		zone = time.UTC
	}
	for _, layout := range []string{"20060102", "200601021504", "20060102150405"} {
		if t, err := time.ParseInLocation(layout, digits, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time: expected YYYYMMDD[HHMM[SS]][Z]", value)
}
