package vxdef

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
)

var extensions = []string{".vxdef", ".vxitem", ".vxquest", ".vxeffect", ".vxloot", ".vxrecipe"}

// IsContent reports whether a slash-separated path names a content file. What
// macOS and Emacs keep beside a file has the same extension, but is none.
func IsContent(name string) bool {
	base := path.Base(name)
	return slices.Contains(extensions, strings.ToLower(path.Ext(base))) && !strings.HasPrefix(base, "._") && !strings.HasPrefix(base, ".#")
}

// Address returns the address of a content file.
func Address(name string) string { return Fold(strings.TrimSuffix(name, path.Ext(name))) }

// Fold returns the address that a reference means.
func Fold(reference string) string { return strings.ToLower(reference) }

// List returns the content files of a file system.
func List(fsys fs.FS) ([]string, error) {
	var names []string
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		// To open a pipe or a device may never return.
		if err == nil && entry.Type()&^fs.ModeSymlink == 0 && IsContent(name) {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// ReadAll returns what read makes of each named file. It calls read on several
// goroutines, but uses fsys on the caller's alone.
func ReadAll[K comparable](fsys fs.FS, names []string, read func(name string, data []byte) *File[K]) []*File[K] {
	var (
		files   = make([]*File[K], len(names))
		jobs    = make(chan func(), 64)
		workers sync.WaitGroup
	)
	for range min(runtime.GOMAXPROCS(0), len(names)) {
		workers.Go(func() {
			for job := range jobs {
				job()
			}
		})
	}
	defer workers.Wait()
	defer close(jobs)

	var buf bytes.Buffer
	for i, name := range names {
		data, err := readFile(fsys, name, &buf)
		if err != nil {
			if named, ok := errors.AsType[*fs.PathError](err); ok {
				err = named.Err
			}
			files[i] = &File[K]{Name: name, Problems: []Problem{{Unreadable, name, start, "the file cannot be read: " + OneLine(err.Error())}}}
			continue
		}
		jobs <- func() { files[i] = read(name, data) }
	}
	return files
}

// readFile reads no more of a file than shows it to be too large.
func readFile(fsys fs.FS, name string, buf *bytes.Buffer) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	buf.Reset()
	_, err = buf.ReadFrom(io.LimitReader(f, MaxSize+1))
	return bytes.Clone(buf.Bytes()), errors.Join(err, f.Close())
}
