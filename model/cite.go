package model

import "slices"

// citeCurrent names a criterion of the current terms, and gives its index.
func (c *Contract) citeCurrent(thread Thread) (*Cited, int, error) {
	now := c.latest()
	i := slices.Index(now.threads, thread)
	if i < 0 {
		return nil, 0, notAllowed("that is no criterion of the current terms")
	}
	return &citations(now.criteria[:i+1])[i], i, nil
}

// Position counts a current criterion's place from 1. It is 0 for any other.
func (c *Contract) Position(thread Thread) int { return slices.Index(c.latest().threads, thread) + 1 }

// citeAny names a criterion of any round, or nothing for the whole contract.
func (c *Contract) citeAny(thread Thread) (*Cited, error) {
	if thread == 0 {
		return nil, nil
	}
	for _, rd := range slices.Backward(c.rounds) {
		if i := slices.Index(rd.threads, thread); i >= 0 {
			return &citations(rd.criteria[:i+1])[i], nil
		}
	}
	return nil, notAllowed("that is no criterion of this contract")
}
