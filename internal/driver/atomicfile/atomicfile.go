// Package atomicfile changes a set of a user's files, all of them or none, and
// never over what the user has saved since they were read.
package atomicfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"
)

// A Change gives a file new contents, or removes it.
type Change struct {
	Path   string
	Old    []byte // what the file held when it was read; nil if there was none
	Data   []byte
	Remove bool
}

// Inverse returns the change that undoes c.
func (c Change) Inverse() Change {
	return Change{Path: c.Path, Old: c.Data, Data: c.Old, Remove: c.Old == nil}
}

// Overwritten reports whether the file has changed again since c was made.
func (c Change) Overwritten() bool { return errors.Is(c.Inverse().verify(), ErrChanged) }

// ErrChanged says that a file is no longer what its [Change] was made for.
var ErrChanged = errors.New("it was changed while vixvet ran")

// Apply makes all the changes, or returns an error and makes none. No reader
// ever sees a file half written, and no temporary file outlives the call.
//
// A file keeps its owner and mode, and a symbolic link is written through. A
// file is refused if it is read-only or outside the area. It is replaced, not
// overwritten, so another hard link to it keeps the old contents.
func (a Area) Apply(ctx context.Context, changes []Change) error {
	swaps := make([]swap, len(changes))
	defer func() {
		for _, s := range swaps {
			if s.next != "" {
				_ = os.Remove(s.next) // usually renamed away already
			}
		}
	}()
	for i, c := range changes {
		swaps[i].Change = c
		if err := swaps[i].stage(a); err != nil {
			return c.failure(err)
		}
		if err := context.Cause(ctx); err != nil {
			return fmt.Errorf("no file was changed: %w", err)
		}
	}
	// Only renames are left, which are quick and need no space.
	for i, s := range swaps {
		if err := s.commit(); err != nil {
			return errors.Join(s.failure(err), a.Undo(changes[:i]))
		}
	}
	return nil
}

// ErrNotUndone is part of an error after which files are left changed.
var ErrNotUndone = errors.New("not every file could be put back")

// Undo takes back changes that were made. It leaves alone a file that has been
// changed again, and goes on with the others.
func (a Area) Undo(changes []Change) error {
	var errs []error
	for _, c := range slices.Backward(changes) {
		errs = append(errs, a.Apply(context.Background(), []Change{c.Inverse()}))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("%w: %v", ErrNotUndone, err) //nolint:errorlint // a caller must not take this for an ErrChanged that left all as it was
	}
	return nil
}

// failure names the file that the user knows, not the temporary one.
func (c Change) failure(err error) error {
	switch e := err.(type) { //nolint:errorlint // only the outermost error names a temporary file
	case *fs.PathError:
		err = e.Err
	case *os.LinkError:
		err = e.Err
	}
	if c.Remove {
		return fmt.Errorf("cannot remove %s: %w", c.Path, err)
	}
	return fmt.Errorf("cannot write %s: %w", c.Path, err)
}

// A swap is a change that is ready to be made in one step.
type swap struct {
	Change
	target string // Path without symbolic links
	next   string // a temporary file with the new contents
}

func (s *swap) stage(a Area) (err error) {
	if err := s.verify(); err != nil {
		return err
	}
	if s.Remove || s.Old == nil {
		// It is the folder that changes: to remove a link is not to remove its target.
		dir, err := a.resolve(filepath.Dir(s.Path), true)
		if err != nil || s.Remove {
			return err
		}
		s.target, s.next = filepath.Join(dir, filepath.Base(s.Path)), temporary(dir)
		return write(s.next, s.Data, nil)
	}

	if s.target, err = a.Resolve(s.Path); err != nil {
		return err
	}
	info, err := os.Stat(s.target)
	if err != nil {
		return err
	}
	if info.Mode()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	s.next = temporary(filepath.Dir(s.target))
	return write(s.next, s.Data, info)
}

// verify returns [ErrChanged] unless the file is as it was read.
func (c Change) verify() error {
	data, err := robustio.ReadFile(c.Path)
	absent := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !absent:
		return err
	case absent != (c.Old == nil), !bytes.Equal(data, c.Old):
		return ErrChanged
	}
	return nil
}

// write creates a file that is fit to replace old, if any, even across a power cut.
func write(path string, data []byte, old fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // until it has old's
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil && old != nil {
		err = cmp.Or(keepOwner(f, old), f.Chmod(old.Mode()), f.Sync())
	}
	return cmp.Or(err, f.Close())
}

func (s swap) commit() error {
	// Staging may have taken a while, so look again at the last moment.
	if err := s.verify(); err != nil {
		return err
	}
	// On Windows an editor or a virus scanner that has the file open makes either
	// call fail for a moment. These two try again, as the go command does.
	if s.Remove {
		return robustio.RemoveAll(s.Path) // verify has read it, so it is no folder
	}
	return robustio.Rename(s.next, s.target)
}
