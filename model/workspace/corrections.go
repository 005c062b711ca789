package workspace

import (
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

func (w *Workspace) editConfig(edit func([]byte) ([]byte, error)) error {
	return w.transact(func(t transaction) error {
		data, err := t.site.configBytes()
		if err != nil {
			return err
		}
		if data, err = edit(data); err != nil {
			return err
		}
		if err := t.site.write(configPath, data); err != nil {
			return err
		}
		return t.rescan(wholeFolder)
	})
}
