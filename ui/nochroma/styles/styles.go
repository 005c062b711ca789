// Package styles stands in for Chroma's registry of styles.
package styles

import "github.com/alecthomas/chroma/v2"

// Registry holds the registered styles by name.
var Registry = map[string]*chroma.Style{}

// Register adds a style.
func Register(style *chroma.Style) { Registry[style.Name] = style }
