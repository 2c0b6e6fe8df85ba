package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// edit returns an edit that rewrites one of the module's files.
func (m *module) edit(file string, change func([]byte) []byte) func() error {
	return func() error {
		name := filepath.Join(m.dir, file)
		old, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		data := change(old)
		if bytes.Equal(data, old) {
			return fmt.Errorf("%s has nothing to edit", name)
		}
		return os.WriteFile(name, data, 0o666)
	}
}

// addFunction adds a new exported function to the end of a file.
func (m *module) addFunction(file string) func() error {
	return m.edit(file, func(data []byte) []byte {
		return fmt.Appendf(data, "\nfunc Added%s() int { return %[1]s }\n", m.next())
	})
}

var methodHead = regexp.MustCompile(`(?m)^func \(.*\{\n`)

// editBody adds a line to the first method of a file, which moves all that follows.
func (m *module) editBody(file string) func() error {
	return m.edit(file, func(data []byte) []byte {
		at := methodHead.FindIndex(data)
		if at == nil {
			return data
		}
		return slices.Concat(data[:at[1]], fmt.Appendf(nil, "\tprintln(%s)\n", m.next()), data[at[1]:])
	})
}

// misspell makes a mistake that has a fix, in a file's first marker.
func (m *module) misspell(file string) func() error {
	return m.edit(file, func(data []byte) []byte {
		return bytes.Replace(data, []byte("\n//vixen:"), []byte("\n// vixen:"), 1)
	})
}
