// Package pack turns values into bytes and back without reflection. One function
// names a value's fields and serves both ways, so the two cannot drift apart.
// The format is private to one build.
package pack

import (
	"encoding/binary"
	"errors"
)

// Packer reads or writes fields in turn.
type Packer struct {
	reading, short bool
	// Texts that are read share in's memory.
	in  string
	out []byte
}

// Write packs the fields that a function names.
func Write(fields func(*Packer)) []byte {
	p := &Packer{}
	fields(p)
	return p.out
}

// Read fills the fields that a function names.
func Read(data []byte, fields func(*Packer)) error {
	p := &Packer{reading: true, in: string(data)}
	if fields(p); p.short || p.in != "" {
		return errors.New("the packed data does not fit its fields")
	}
	return nil
}

func (p *Packer) number(n uint64) uint64 {
	if !p.reading {
		p.out = binary.AppendUvarint(p.out, n)
		return n
	}
	n, size := binary.Uvarint([]byte(p.in[:min(len(p.in), binary.MaxVarintLen64)]))
	p.in, p.short = p.in[max(size, 0):], p.short || size <= 0
	return n
}

// count is a number of things still to come, each of at least a byte.
func (p *Packer) count(n int) int {
	got := p.number(uint64(n))
	if p.reading && got > uint64(len(p.in)) {
		p.short = true
		return 0
	}
	return int(got)
}

// Numbers packs integers.
func Numbers[N ~int64 | ~uint64 | ~uint32](p *Packer, fields ...*N) {
	for _, n := range fields {
		*n = N(p.number(uint64(*n)))
	}
}

// Flags packs booleans.
func Flags(p *Packer, fields ...*bool) {
	for _, flag := range fields {
		var n uint64
		if *flag {
			n = 1
		}
		*flag = p.number(n) == 1
	}
}

// Texts packs strings.
func Texts(p *Packer, fields ...*string) {
	for _, text := range fields {
		if n := p.count(len(*text)); p.reading {
			*text, p.in = p.in[:n], p.in[n:]
		} else {
			p.out = append(p.out, *text...)
		}
	}
}

// List packs a slice. An empty one is read as nil.
func List[T any](p *Packer, list *[]T, fields func(*T)) {
	if n := p.count(len(*list)); p.reading && n > 0 {
		*list = make([]T, n)
	}
	for i := range *list {
		fields(&(*list)[i])
	}
}

// Map packs a map of pointers, none of them nil.
func Map[T any](p *Packer, table *map[string]*T, fields func(*T)) {
	n := p.count(len(*table))
	if !p.reading {
		for key, value := range *table {
			Texts(p, &key)
			fields(value)
		}
		return
	}
	values := make([]T, n)
	*table = make(map[string]*T, n)
	for i := range values {
		var key string
		Texts(p, &key)
		fields(&values[i])
		(*table)[key] = &values[i]
	}
}
