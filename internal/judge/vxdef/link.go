package vxdef

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// Link judges files together. It returns every problem, the files' own too, in
// order of place, and each tag that they mention. A message that names another
// file puts dir before its path.
func (j *Judge[K]) Link(files []*File[K], dir string) (problems []Problem, tags []string) {
	l := &linker[K]{Judge: j, files: files, dir: dir, byAddress: make(map[string]*File[K], len(files)), shared: map[string]bool{}}
	for _, f := range files {
		l.problems = append(l.problems, f.Problems...)
		l.address(f)
	}
	for _, f := range files {
		for _, ref := range f.Refs {
			l.reference(f, ref)
		}
	}
	tags = l.tags()
	return Sort(l.problems), tags
}

type linker[K comparable] struct {
	*Judge[K]
	files     []*File[K]
	dir       string
	byAddress map[string]*File[K]
	shared    map[string]bool // the addresses of several files
	problems  []Problem

	targets map[K]*targets // by the type wanted; made when a reference first dangles
	speller
}

func (l *linker[K]) report(code Code, f *File[K], at Span, format string, args ...any) {
	l.problems = append(l.problems, Problem{code, f.Name, at, fmt.Sprintf(format, args...)})
}

func (l *linker[K]) path(f *File[K]) string { return OneLine(path.Join(l.dir, f.Name)) }

func (l *linker[K]) address(f *File[K]) {
	address := Address(f.Name)
	if first := l.byAddress[address]; first != nil {
		l.shared[address] = true
		l.report(BadReference, f, start, "the address %s is also that of %s; rename one, as case and extension do not count", quote(address), l.path(first))
		return
	}
	l.byAddress[address] = f
}

func (l *linker[K]) reference(f *File[K], ref Reference[K]) {
	switch address := Fold(ref.Name); {
	case address == "":
		l.report(BadReference, f, ref.At, "the reference is empty; give the address of a file, or remove it")
	case l.byAddress[address] == nil:
		l.report(BadReference, f, ref.At, "no file is at the address %s; %s", quote(ref.Name), l.advice(address, ref.Want))
	case !l.shared[address] && !l.serves(l.byAddress[address], ref.Want):
		wanted := cmp.Or(listed("", l.aliasesFor(ref.Want), bang), l.typeOf(ref.Want).Name, "another type")
		l.report(BadReference, f, ref.At, "the file at %s holds %s, but this field refers to %s", quote(ref.Name), bang(l.byAddress[address].Alias), wanted)
	}
}

// serves reports whether a reference to a type may lead to f. A file of no known
// type has a problem of its own, or may be of any.
func (l *linker[K]) serves(f *File[K], want K) bool { return f.Alias == "" || l.fits(f.Alias, want) }

// targets are the addresses that a reference to one type may name.
type targets struct {
	addresses []string
	byBase    map[string]string // the first address that has each last element
	advice    map[string]string // for each dangling address so far
}

// advice says what to do about an address that has no file.
func (l *linker[K]) advice(address string, want K) string {
	t := l.targetsFor(want)
	if t.advice[address] != "" {
		return t.advice[address]
	}
	// It may be written as a path, or the file may have moved to another folder.
	meant := strings.TrimPrefix(path.Clean(strings.ReplaceAll(address, `\`, "/")), "/")
	if IsContent(meant) {
		meant = Address(meant)
	}
	if l.byAddress[meant] == nil {
		t.advice[address] = l.didYouMean(meant, t.addresses, quote)
		meant = t.byBase[path.Base(meant)]
	}
	if t.advice[address] == "" && meant != "" {
		t.advice[address] = "did you mean " + quote(meant) + "?"
	}
	t.advice[address] = cmp.Or(t.advice[address], "an address is a file's path from the root of the content, without its extension")
	return t.advice[address]
}

func (l *linker[K]) targetsFor(want K) *targets {
	if t := l.targets[want]; t != nil {
		return t
	}
	t := &targets{byBase: map[string]string{}, advice: map[string]string{}}
	for _, f := range l.files {
		if address := Address(f.Name); l.serves(f, want) {
			t.addresses = append(t.addresses, address)
			t.byBase[path.Base(address)] = cmp.Or(t.byBase[path.Base(address)], address)
		}
	}
	if l.targets == nil {
		l.targets = map[K]*targets{}
	}
	l.targets[want] = t
	return t
}
