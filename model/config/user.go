package config

// User is the person's own settings, which no workspace can override.
type User struct {
	Theme string `yaml:"theme"`
	// Keys maps an action's name to its keys.
	Keys   map[string][]string `yaml:"keys"`
	Mouse  bool                `yaml:"mouse"`
	Notify Notify              `yaml:"notify"`
	// SigningKey is the path of an SSH key, private or public, that signs decisions.
	SigningKey string `yaml:"signing_key"`
	// Signers is the path of the list of keys whose decisions count.
	Signers string `yaml:"signers"`
}

// Notify says how the person hears that it is their turn.
type Notify struct {
	Bell    bool `yaml:"bell"`
	Desktop bool `yaml:"desktop"`
	Title   bool `yaml:"title"`
	// Command is run by the shell, with the facts in its environment.
	Command string `yaml:"command"`
}

// DefaultUser is the settings of a person who has none.
func DefaultUser() User {
	return User{Mouse: true, Notify: Notify{Bell: true, Desktop: true, Title: true}}
}

// ParseUser reads the person's settings over the defaults.
func ParseUser(path string, data []byte) (User, error) {
	u := DefaultUser()
	src, err := decode(path, data, &u)
	if err == nil {
		err = u.validate(src)
	}
	if err != nil {
		return DefaultUser(), err
	}
	return u, nil
}
