package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"syscall"

	"parley/model"
	"parley/model/config"
	"parley/model/disk"
	"parley/model/git"
	"parley/model/signing"
	"parley/model/workspace/internal/scan"
)

const (
	configPath  = scan.Marker + "/config.yaml"
	maxSettings = 1 << 20
)

// settings are all that an answer depends on besides files and journals.
type settings struct {
	config    config.Config
	configID  model.VersionID
	user      config.User
	standards standardList
	// At most one is set: the list of signers, or why it cannot be used.
	signers      *signing.Signers
	signersFault error
}

func (at *site) loadSettings() error {
	path := UserConfigPath()
	data, err := disk.ReadAnywhere(path, maxSettings)
	if err != nil && !absent(err) {
		return fmt.Errorf("%s: %s", path, disk.Cause(err))
	}
	s := &settings{user: config.DefaultUser()}
	if len(data) > 0 {
		if s.user, err = config.ParseUser(path, data); err != nil {
			return err
		}
	}
	at.settings.Store(s)
	return at.reloadSettings()
}

// reloadSettings reads the config, the standards and the signers again.
// A config that cannot be read leaves the last good one in force.
func (at *site) reloadSettings() error {
	s := *at.settings.Load()
	defer at.settings.Store(&s)
	if path := cmp.Or(at.opts.Signers, s.user.Signers); path != "" {
		s.signers, s.signersFault = signing.LoadSigners(path)
	}
	s.standards.reload(at)
	data, err := at.readSettings(configPath)
	if err != nil {
		return err
	}
	if id := model.VersionOf(data); id != s.configID {
		parsed, err := config.Parse(configPath, data)
		if err != nil {
			return err
		}
		s.config = parsed
		s.configID = id
	}
	return nil
}

func (at *site) readSettings(name string) ([]byte, error) {
	data, err := at.dir.Read(name, maxSettings)
	if err != nil && !absent(err) {
		return nil, fmt.Errorf("%s: %s", name, disk.Cause(err))
	}
	return data, nil
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

// id changes whenever the settings could change an answer.
func (s *settings) id() string {
	switch {
	case s.signersFault != nil:
		return string(s.configID) + s.signersFault.Error()
	case s.signers != nil:
		return string(s.configID + s.signers.Digest())
	}
	return string(s.configID)
}

// trusted is model.Input.Trusted. Without its list, no decision counts.
func (s *settings) trusted(key model.Key) func(model.Event) error {
	switch {
	case s.signersFault != nil:
		return func(model.Event) error { return s.signersFault }
	case s.signers != nil:
		return s.signers.Trusted(key)
	}
	return nil
}

// wouldCount refuses a new decision that the list of signers would void at once.
func (s *settings) wouldCount(key model.Key, e model.Event) error {
	if s.signers == nil || e.Decision == nil {
		return nil
	}
	if err := s.signers.Trusted(key)(e); err != nil {
		const format = "nothing was recorded, as it would not count: %w; see signing_key in %s"
		return fmt.Errorf(format, err, UserConfigPath())
	}
	return nil
}

func (s *settings) notices() []model.Notice {
	if s.signersFault == nil {
		return nil
	}
	message := "the list of signers cannot be used, so no decision counts: " + s.signersFault.Error()
	return []model.Notice{{Kind: model.NoticeUnverified, Message: message, ShutsGate: true}}
}

func (s *settings) signer() func([]byte) (string, error) {
	if s.user.SigningKey == "" {
		return nil
	}
	return signing.Signer(s.user.SigningKey)
}

// userName names the person as git does, else as the system does.
func (at *site) userName() string {
	ctx := context.Background()
	if repo, err := git.Open(ctx, at.project()); err == nil {
		if name := repo.UserName(ctx); name != "" {
			return name
		}
	}
	return loginName()
}

func loginName() string {
	if current, err := user.Current(); err == nil && current.Username != "" {
		return current.Username
	}
	return cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), "unknown")
}
