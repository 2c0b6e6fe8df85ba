package model

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// library does what a function does that has a row in package library. It returns nil if
// there is no row, or if the arguments are more than the model knows what to do with.
func (m *tracer) library(c *domain.Closure, args []value) value {
	switch effect := library.Of(c.Name); effect {
	case library.Read:
		return m.derived(c, args)
	case library.Compute:
		return m.compute(c, args, nil)
	case library.Format:
		m.format(args)
		return m.derived(c, args)
	case library.Print:
		return m.print(c, args)
	case library.Exit:
		m.print(c, args)
		m.Exit()
	case library.Panic:
		m.print(c, args)
		m.Abort()
	case library.Goexit:
		m.Goexit()
	case library.ExitOnError:
		m.Under(m.IsNil(args[0]).Not(), m.Exit)

	case library.NewError:
		m.format(args)
		return m.Failure()
	case library.JoinErrors:
		return m.joinErrors(args[0])
	case library.IsError:
		if domain.MayBe[*domain.Box](args[0]) {
			return nil // it may have a method Is or Unwrap
		}
		return domain.Bool(m.Where(args[0], func(err value) cond.Cond { return m.wraps(err, args[1]) }))
	case library.FirstSet:
		return m.firstSet(c, args)

	case library.Values, library.Keys, library.Contains, library.Clone, library.Concat, library.Sorted, library.Sort, library.SortFunc, library.Reverse:
		return m.collection(c, args)

	case library.TypeFor:
		if !c.TypeArgs[0].Known() {
			return m.derived(c, args)
		}
		return domain.Type(c.TypeArgs[0])
	case library.TypeOf:
		return m.Split(args[0], func(v value) value {
			if b, ok := v.(*domain.Box); ok {
				return domain.Type(b.Type)
			}
			return m.Derive("the type of this value is not known", v)
		})
	case library.DescribeType:
		t, _ := args[0].(domain.Type)
		return cmp.Or(describeType(typekey.Key(t), c.Name.Last()), m.derived(c, args))

	case library.DirFS, library.Sub:
		return m.fileSystem(effect, args)

	case library.Once:
		return m.EachCell(args[0], func(once *cell) value { return m.doOnce(once, args[1]) })
	case library.OnceFunc:
		return &domain.Closure{Bound: []value{m.New(domain.Nil), args[0]}, Builtin: func(args []value) value {
			return m.EachCell(args[0], func(once *cell) value { return m.doOnce(once, args[1]) })
		}}
	case library.Count:
		n, known := domain.AsInt(args[1])
		if !known {
			n = math.MaxInt32
		}
		m.Expect(args[0], int(n))
	case library.Go:
		m.Expect(args[0], 1)
		m.Spawn(&domain.Closure{Bound: args, Builtin: func(args []value) value {
			errs := domain.Spread(m.Invoke(args[1]))
			m.Done(args[0])
			for _, err := range errs {
				m.Under(m.IsError(m.Pick(err, 0)), m.End) // Wait then returns an error
			}
			return domain.Nil
		}}, nil)
	case library.Done:
		m.Done(args[0])
	case library.Wait:
		err := m.Unknown(trace.Input, "it is the error of a goroutine")
		if c.Name.Package() == "sync" {
			m.Wait(args[0], cond.True)
		} else {
			m.Wait(args[0], m.IsNil(err))
		}
		return err
	default:
		return nil
	}
	return domain.Nil
}

// derived returns the results of a function that follow from its arguments, in a way that is not worked out.
func (m *tracer) derived(c *domain.Closure, args []value) value {
	u := m.Derive("vixvet does not work out "+c.Name.Short(""), args...)
	u.Results = true
	return u
}

// format allows for the methods, such as String, that are called to make text of some values. They are the game's own code.
func (m *tracer) format(args []value) {
	m.Derive("", args...)
	for _, arg := range args {
		ofGame := func(v value) bool {
			b, _ := v.(*domain.Box)
			path, _ := cmp.Or(b, new(domain.Box)).Type.Base().Origin()
			return m.code.IsGame(path) || domain.Is[*domain.Record](v)
		}
		if domain.LeadsTo(arg, domain.MaxElements, ofGame) {
			m.Unfollowed(&domain.Closure{Name: symbol.Of("", "String"), Bound: []value{arg}}, nil, false)
		}
	}
}

// print allows for a call that formats its operands and writes them out. A writer is the first argument, or was given to the library before.
func (m *tracer) print(c *domain.Closure, args []value) value {
	m.format(args)
	m.Each(append(slices.Clip(args), nil)[0], func(first value) {
		if w, ok := first.(*domain.Box); ok && w.Methods != nil {
			m.Escape(w, "fmt")
		}
	})
	m.Print()
	return m.UnknownResults(trace.Input, "it comes from "+c.Name.Short(""))
}

func (m *tracer) joinErrors(errs value) value {
	some := cond.False
	for _, it := range m.AsList(errs).Items {
		err := m.Load(it.Cell)
		if it.Many {
			err, it.When = domain.Renewed(err), m.And(it.When, m.Maybe())
		}
		some = m.Or(some, m.And(it.When, m.IsNil(err).Not()))
	}
	return m.Either(some, m.Failure(), domain.Nil)
}

// wraps returns the condition that errors.Is(err, target).
func (m *tracer) wraps(err, target value) cond.Cond {
	if u, ok := err.(*domain.Unknown); ok && err != target {
		return m.And(m.IsNil(u).Not(), m.Ask(u, "wraps", target))
	}
	return m.Equal(err, target)
}

func (m *tracer) firstSet(c *domain.Closure, args []value) value {
	items, result := m.AsList(args[0]).Items, domain.Nil
	if !m.AllFixed(items...) {
		return m.derived(c, args)
	}
	for _, it := range slices.Backward(items) {
		v := m.Load(it.Cell)
		result = m.Either(m.IsNil(v), result, v)
	}
	return result
}

// describeType returns the result of a method of reflect.Type, or nil. It knows enough to work out a predicate over declarations.
func describeType(t typekey.Key, method string) value {
	path, name := t.Origin()
	switch {
	case method == "Elem" && t != t.Base():
		return domain.Type(t.Base())
	case path == "" || t.Args() != nil || strings.Contains(name, "@"): // it has no name, or is generic or local
	case method == "Name":
		return domain.Text{S: name}
	case method == "String":
		return domain.Text{S: t.String()}
	case method == "PkgPath" && strings.HasPrefix(t.String(), "main."):
		return domain.Text{S: "main"}
	case method == "PkgPath":
		return domain.Text{S: path}
	}
	return nil
}

const (
	doneField    = "[]done"    // of a sync.Once
	resultsField = "[]results" // of the function that it has called
)

func (m *tracer) doOnce(once *cell, f value) value {
	spent := m.Get(once, doneField)
	if domain.Is[*domain.Unknown](spent) && m.Whole() {
		spent = domain.Bool(m.Decide(m.Because(trace.Timing, "it depends on whether this Once has been used before")))
	}
	m.Under(m.Test(spent).Not(), func() {
		m.Set(once, doneField, domain.Bool(cond.True))
		m.Set(once, resultsField, m.Invoke(f))
	})
	return m.Get(once, resultsField)
}

// files is a file system that source can find.
type files struct {
	domain.Object
	trace.Files
}

func (f *files) Sign(s *domain.State) uint64 { return domain.Hash(s, fmt.Sprint(f.Files)) }

// Embedded returns the value of a variable of type embed.FS.
func (m *tracer) Embedded(v *ir.Func) value {
	return &files{Files: trace.Files{Variable: v.Name, Patterns: v.Embeds, Sub: "."}}
}

// fileSystem knows which folder a file system shows.
func (m *tracer) fileSystem(effect library.Effect, args []value) value {
	return m.Split(args[len(args)-1], func(name value) value {
		dir, other := domain.AsName(name), m.Derive("the folder is not known", args...)
		switch {
		case !dir.Known:
			other.Results = true
			return other
		case effect == library.DirFS:
			return &files{Files: trace.Files{Dir: dir.Value, Sub: "."}}
		case !fs.ValidPath(dir.Value):
			return domain.Results(domain.Nil, m.Failure())
		}
		return domain.Results(m.Split(args[0], func(v value) value {
			f, ok := domain.Unbox(v).(*files)
			if !ok {
				return other
			}
			sub := *f
			sub.Sub = path.Join(f.Sub, dir.Value)
			return &sub
		}), m.Unknown(trace.Input, "it is an error"))
	})
}
