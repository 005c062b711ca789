package workspace

import (
	"path/filepath"

	"parley/model/config"
)

// Place writes rules into the config that give files their roles and contracts.
func (w *Workspace) Place(rules ...config.Rule) error {
	return w.editConfig(func(data []byte) (_ []byte, err error) {
		for _, rule := range rules {
			if data, err = config.AddRule(data, rule); err != nil {
				return nil, err
			}
		}
		return data, nil
	})
}

// PlaceRow writes into the config which criterion a row of a grade is about.
func (w *Workspace) PlaceRow(rule config.RowRule) error {
	return w.editConfig(func(data []byte) ([]byte, error) { return config.AddRowRule(data, rule) })
}

// ChooseList writes into the config which list holds a contract's criteria.
func (w *Workspace) ChooseList(id, list string) error {
	return w.editConfig(func(data []byte) ([]byte, error) { return config.SetCriteria(data, id, list) })
}

// ChooseSpec writes into the config which file is the spec, and which of its lists holds the features.
func (w *Workspace) ChooseSpec(file, list string) error {
	// The config names no path that climbs, so one outside the workspace starts at the project.
	if file != "" && !filepath.IsLocal(file) {
		file, _ = filepath.Rel(w.site.project(), w.site.dir.Abs(file))
	}
	return w.editConfig(func(data []byte) ([]byte, error) { return config.SetSpec(data, filepath.ToSlash(file), list) })
}

func (w *Workspace) editConfig(edit func([]byte) ([]byte, error)) error {
	return w.editSettings(configPath, edit)
}

func (w *Workspace) editSettings(name string, edit func([]byte) ([]byte, error)) error {
	return w.transact(func(t transaction) error {
		data, err := t.site.readSettings(name)
		if err != nil {
			return err
		}
		if data, err = edit(data); err != nil {
			return err
		}
		if err := t.site.write(name, data); err != nil {
			return err
		}
		t.dirty.changed()
		return t.rescan(wholeFolder)
	})
}
