package workspace

import (
	"parley/contract/spec"
	"parley/model"
)

// standardList is the person's standards as last read.
type standardList struct {
	all     []spec.Standard
	version model.VersionID
	// fault says why the file cannot be read. The last good reading then stays.
	fault error
}

func (l *standardList) reload(at *site) {
	data, err := at.readSettings(spec.StandardsFile)
	l.fault = err
	if version := model.VersionOf(data); err == nil && len(data) == 0 {
		*l = standardList{}
	} else if err == nil && version != l.version {
		var all []spec.Standard
		if all, l.fault = spec.ReadStandards(spec.StandardsFile, data); l.fault == nil {
			l.all = all
			l.version = version
		}
	}
}

// Standards returns those that apply to a contract.
func (w *Workspace) Standards(s *model.Summary) []spec.Standard {
	return spec.Applying(w.site.settings.Load().standards.all, s.Scope)
}

// SetStandard is spec.ReplaceStandard on the workspace's file.
func (w *Workspace) SetStandard(old *spec.Standard, item string) error {
	return w.editSettings(spec.StandardsFile, func(data []byte) ([]byte, error) {
		return spec.ReplaceStandard(data, old, item)
	})
}
