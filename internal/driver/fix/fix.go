// Package fix applies the fixes that findings suggest.
package fix

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/vixvet/vixvet/internal/driver/atomicfile"
	"github.com/vixvet/vixvet/internal/driver/finding"
)

// A Round is as many fixes as can be applied at once.
type Round struct {
	Files   []File // by path
	Applied int

	// Unfixed holds the findings that have no fix, are in generated files, or must wait for another round.
	Unfixed []finding.Finding
}

// A File is one file before and after its fixes.
type File struct {
	Path     string
	Old, New []byte
}

// Diff returns the change as a unified diff that calls the file name.
func (f File) Diff(name string) string {
	return udiff.Unified("a/"+name, "b/"+name, string(f.Old), string(f.New))
}

// Plan works out the first round of fixes for findings. It writes nothing.
func Plan(findings []finding.Finding) (Round, error) {
	var round Round
	fixable := map[string][]finding.Finding{}
	for _, f := range findings {
		if f.Fix != nil {
			fixable[f.File] = append(fixable[f.File], f)
		} else {
			round.Unfixed = append(round.Unfixed, f)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(fixable)) {
		if err := round.add(path, fixable[path]); err != nil {
			return Round{}, fmt.Errorf("cannot fix %s: %w", path, err)
		}
	}
	return round, nil
}

func (r *Round) add(path string, findings []finding.Finding) error {
	old, err := os.ReadFile(path)
	if err != nil || generated(old) {
		r.Unfixed = append(r.Unfixed, findings...)
		return err
	}
	b := newBatch(old)
	for _, f := range findings {
		var edits []udiff.Edit
		for _, e := range f.Fix.Edits {
			edits = append(edits, udiff.Edit{Start: e.Start, End: e.End, New: e.Text})
		}
		if b.take(edits) {
			r.Applied++
		} else {
			r.Unfixed = append(r.Unfixed, f)
		}
	}
	edited, err := udiff.ApplyBytes(old, b.edits)
	if err != nil {
		return err
	}
	if edited, err = formatLike(old, edited); err != nil {
		return err
	}
	if !bytes.Equal(old, edited) {
		r.Files = append(r.Files, File{Path: path, Old: old, New: edited})
	}
	return nil
}

// generated reports whether src is some tool's output, which would lose the fix.
func generated(src []byte) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.PackageClauseOnly|parser.ParseComments)
	return err == nil && ast.IsGenerated(file)
}

// formatLike formats src, and gives it back old's BOM and line ends, which gofmt drops.
func formatLike(old, src []byte) ([]byte, error) {
	const bom = "\uFEFF"
	src, err := format.Source(bytes.ReplaceAll(src, []byte("\r\n"), []byte("\n")))
	if err != nil {
		return nil, err
	}
	if 2*bytes.Count(old, []byte("\r\n")) > bytes.Count(old, []byte("\n")) {
		src = bytes.ReplaceAll(src, []byte("\n"), []byte("\r\n"))
	}
	if bytes.HasPrefix(old, []byte(bom)) {
		src = append([]byte(bom), src...)
	}
	return src, nil
}

// An Outcome is what [Apply] did.
type Outcome struct {
	Applied, Files int
	Remaining      []finding.Finding
}

// ErrNotUndone is part of the error of an [Apply] that failed and yet left files changed.
var ErrNotUndone = errors.New("the fixes could not be undone")

// maxRounds ends a run whose fixes keep making work for each other.
const maxRounds = 100

// Apply fixes findings, and goes on with those that check then returns until
// none has a fix. If the check fails, as it does for code that does not compile,
// or ctx ends, every file is put back as it was.
func Apply(ctx context.Context, findings []finding.Finding, check func() ([]finding.Finding, error)) (_ Outcome, err error) {
	originals := map[string]atomicfile.Change{}
	defer func() {
		if err == nil || len(originals) == 0 {
			return
		}
		if undo := atomicfile.Apply(context.WithoutCancel(ctx), slices.Collect(maps.Values(originals))); undo != nil {
			err = errors.Join(err, fmt.Errorf("%w: %w", ErrNotUndone, undo))
		}
	}()

	applied := 0
	for range maxRounds {
		round, err := Plan(findings)
		if err != nil {
			return Outcome{}, err
		}
		if len(round.Files) == 0 {
			break
		}
		var changes []atomicfile.Change
		for _, f := range round.Files {
			changes = append(changes, atomicfile.Change{Path: f.Path, Data: f.New})
		}
		if err := atomicfile.Apply(ctx, changes); err != nil {
			return Outcome{}, err
		}
		for _, f := range round.Files {
			if _, ok := originals[f.Path]; !ok {
				originals[f.Path] = atomicfile.Change{Path: f.Path, Data: f.Old}
			}
		}
		applied += round.Applied
		if findings, err = check(); err != nil {
			return Outcome{}, fmt.Errorf("no fix was kept, since the fixed code could not be checked:\n%w", err)
		}
	}
	return Outcome{Applied: applied, Files: len(originals), Remaining: findings}, nil
}
