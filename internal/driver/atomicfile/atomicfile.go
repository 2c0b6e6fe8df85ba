// Package atomicfile changes a set of files, all of them or none.
package atomicfile

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
)

// A Change gives a file new contents, or removes it.
type Change struct {
	Path   string
	Data   []byte
	Remove bool
}

// Apply makes all the changes, or returns an error and makes none. No reader
// ever sees a file half written, and no temporary file outlives the call.
//
// A file keeps its mode, a symbolic link is written through, a read-only file
// is refused, and a file that already has its new contents is not touched.
// While Apply runs, an interrupt cancels it instead of ending the process.
func Apply(ctx context.Context, changes []Change) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	swaps := make([]swap, len(changes))
	defer func() {
		for _, s := range swaps {
			s.tidy()
		}
	}()
	for i, c := range changes {
		if err := swaps[i].stage(c); err != nil {
			return failure(c, err)
		}
		if err := context.Cause(ctx); err != nil {
			return fmt.Errorf("no file was changed: %w", err)
		}
	}
	// Only renames are left, which are quick and need no space.
	for i := range swaps {
		if err := swaps[i].commit(); err != nil {
			err = failure(changes[i], err)
			for j := range slices.Backward(swaps[:i]) {
				err = errors.Join(err, swaps[j].undo())
			}
			return err
		}
	}
	return nil
}

// failure names the file that the user knows, not the temporary one.
func failure(c Change, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	if c.Remove {
		return fmt.Errorf("cannot remove %s: %w", c.Path, err)
	}
	return fmt.Errorf("cannot write %s: %w", c.Path, err)
}

// A swap is a change that is ready to be made and unmade by renaming.
// The zero swap does nothing.
type swap struct {
	path   string
	next   string // holds the new contents; empty for a removal
	backup string // holds the old contents; empty for a new file
}

func (s *swap) stage(c Change) error {
	_, err := os.Lstat(c.Path)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && c.Remove:
		return nil
	case absent:
		*s = swap{path: c.Path, next: beside(c.Path)}
		return os.WriteFile(s.next, c.Data, 0o666)
	case c.Remove:
		*s = swap{path: c.Path, backup: beside(c.Path)}
		return err
	}

	path, err := filepath.EvalSymlinks(c.Path)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(path)
	if err != nil || bytes.Equal(old, c.Data) {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Mode()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	*s = swap{path: path, next: beside(path), backup: beside(path)}
	if err := write(s.next, c.Data, info.Mode()); err != nil {
		return err
	}
	if os.Link(path, s.backup) == nil {
		return nil
	}
	return write(s.backup, old, info.Mode()) // not every file system has hard links
}

// beside returns an unused name in path's folder that the go command ignores.
func beside(path string) string {
	return filepath.Join(filepath.Dir(path), ".vixvet-"+rand.Text()+".tmp")
}

// write creates a file that is fit to replace another, even across a power cut.
func write(path string, data []byte, mode fs.FileMode) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return cmp.Or(err, f.Sync(), f.Close(), os.Chmod(path, mode))
}

func (s *swap) commit() error {
	switch {
	case s.next != "":
		return os.Rename(s.next, s.path)
	case s.backup != "":
		return os.Rename(s.path, s.backup)
	}
	return nil
}

func (s *swap) undo() error {
	switch {
	case s.backup != "":
		backup := s.backup
		s.backup = "" // should the rename fail, this is the only copy
		return os.Rename(backup, s.path)
	case s.next != "":
		return os.Remove(s.path)
	}
	return nil
}

func (s *swap) tidy() {
	for _, temporary := range []string{s.next, s.backup} {
		if temporary != "" {
			_ = os.Remove(temporary) // usually renamed away already
		}
	}
}
