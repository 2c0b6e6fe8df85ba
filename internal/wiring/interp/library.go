package interp

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// isPure reports whether a library's results follow from its arguments alone.
func isPure(h holder) bool {
	switch h {
	case "slices", "maps", "sort", "reflect", "regexp", "bytes", "strings", "iter", "container/list":
		return true
	}
	return false
}

// movesWhole reports whether h may copy a struct as a whole, unexported fields and all, and return what it is given.
func (h holder) movesWhole() bool {
	return h == builtins || h == "slices" || h == "maps" || h == "sort"
}

// library returns the result of one of the library functions with which wiring is
// commonly put together, or nil if c is none of them.
func (m *machine) library(c *closure, args []value) value {
	switch runtimeapi.EndingOf(c.name) { // called as a function value
	case runtimeapi.Exits:
		m.end()
	case runtimeapi.Panics:
		m.panic()
	}
	var result value
	switch c.name.Package() {
	case "slices", "maps", "sort":
		result = m.collections(string(c.name), args)
	case "sync", "golang.org/x/sync/errgroup":
		result = m.synchronize(c.name.Member(), args)
	case "reflect":
		result = m.reflection(c, args)
	case "errors", "fmt":
		result = m.errors(c.name.Member(), args)
	case "io/fs", "os":
		result = m.fileSystem(c.name.Member(), args)
	case "github.com/spf13/cobra":
		if c.name.Member() == "CheckErr" {
			m.under(m.isNil(args[0]).Not(), m.end)
			return zero{}
		}
	}
	if result == nil && runtimeapi.OnlyReads(c.name) {
		result = m.onlyReads(c, args)
	}
	return result
}

func (m *machine) onlyReads(c *closure, args []value) value {
	if result := m.computeNames(string(c.name), args); result != nil {
		return result
	}
	if path := c.name.Package(); path == "fmt" && !strings.HasPrefix(c.name.Member(), "S") || path == "log" || path == "log/slog" || path == "sync" {
		if m.oldest = 0; path != "sync" {
			m.print(libraryOf(path), args)
		} else if strings.HasSuffix(c.name.Member(), "Lock") {
			m.giveTurn(goroutine)
		}
		u := m.unknown(input, "it comes from "+c.name.Short(""))
		m.derive("", args...)
		u.results, u.set = true, true
		return u
	}
	u := m.derive("vixvet does not work out "+c.name.Short(""), args...)
	u.results = true
	return u
}

// computeNames works out the functions of strings and numbers, for each value that the arguments may have.
func (m *machine) computeNames(name string, args []value) value {
	switch name {
	case "math NaN":
		return float(math.NaN())
	case "cmp Or":
		var result value = zero{}
		for _, it := range slices.Backward(m.asList(args[0]).items) {
			if !m.fixed(it) {
				return nil
			}
			v := m.load(it.cell)
			result = m.either(m.isNil(v), result, v)
		}
		return result
	case "slices Contains":
		found := cond.False
		for _, it := range m.asList(args[0]).items {
			if u, ok := args[0].(*unknown); ok {
				if key, known := keyOf(args[1]); known {
					return u.part("contains " + key)
				}
			}
			if it.many {
				return nil
			}
			found = m.or(found, m.and(it.when, m.equal(m.load(it.cell), args[1])))
		}
		return truth(found)
	}
	if (&arguments{machine: m, values: []value{zero{}, zero{}}}).call(name) == nil {
		return nil
	}
	var apply func(known []value) value
	apply = func(known []value) value {
		if len(known) < len(args) {
			return m.split(args[len(known)], func(v value) value { return apply(append(slices.Clip(known), v)) })
		}
		a := &arguments{machine: m, values: known}
		if result := a.call(name); !a.unknown {
			return result
		}
		if u, ok := known[0].(*unknown); ok && len(known) <= 2 {
			if key, ok := keyOf(known[len(known)-1]); ok || len(known) == 1 {
				return u.part(name + " " + key) // so that two tests of it agree
			}
		}
		return m.derive("vixvet does not work out "+strings.Replace(name, " ", ".", 1), known...)
	}
	return apply(nil)
}

// call returns the result of a function of names, or nil if it is none.
func (a *arguments) call(name string) value {
	switch name {
	case "math Inf":
		return float(math.Inf(a.integer(0)))
	case "strconv Itoa":
		return a.result(strconv.Itoa(a.integer(0)))
	case "strings ToLower":
		return a.result(strings.ToLower(a.text(0)))
	case "strings ToUpper":
		return a.result(strings.ToUpper(a.text(0)))
	case "strings TrimSpace":
		return a.result(strings.TrimSpace(a.text(0)))
	case "strings TrimPrefix":
		return a.result(strings.TrimPrefix(a.text(0), a.text(1)))
	case "strings TrimSuffix":
		return a.result(strings.TrimSuffix(a.text(0), a.text(1)))
	case "strings HasPrefix":
		return a.truth(strings.HasPrefix(a.text(0), a.text(1)))
	case "strings HasSuffix":
		return a.truth(strings.HasSuffix(a.text(0), a.text(1)))
	case "strings Contains":
		return a.truth(strings.Contains(a.text(0), a.text(1)))
	case "strings Fields":
		return a.list(strings.Fields(a.text(0)))
	case "strings Split":
		return a.list(strings.Split(a.text(0), a.text(1)))
	case "strings Join":
		return a.result(strings.Join(a.texts(0), a.text(1)))
	case "path Join":
		return a.result(path.Join(a.texts(0)...))
	case "path/filepath Join":
		return a.result(path.Join(a.texts(0)...))
	case "fmt Sprintf":
		return a.result(fmt.Sprintf(a.text(0), a.operands(1)...))
	}
	return nil
}

// arguments hands out the arguments of a function of names, and notes if one is not known.
type arguments struct {
	*machine
	values        []value
	unknown, soft bool
}

func (a *arguments) textOf(v value) string {
	t, ok := asText(v)
	a.unknown, a.soft = a.unknown || !ok, a.soft || t.soft
	return t.s
}

func (a *arguments) text(i int) string { return a.textOf(a.values[i]) }

func (a *arguments) integer(i int) int {
	n, ok := asInteger(a.values[i])
	a.unknown = a.unknown || !ok
	return int(n)
}

func (a *arguments) elements(i int) []value {
	return mapped(a.asList(a.values[i]).items, func(it item) value {
		a.unknown = a.unknown || !a.fixed(it)
		return a.load(it.cell)
	})
}

func (a *arguments) texts(i int) []string { return mapped(a.elements(i), a.textOf) }

// operands knows no named type, since that may have a String method.
func (a *arguments) operands(i int) []any {
	return mapped(a.elements(i), func(v value) any {
		b, _ := v.(*box)
		switch b = cmp.Or(b, new(box)); b.typ {
		case "string":
			return a.textOf(b.value)
		case "int":
			if n, ok := asInteger(b.value); ok {
				return int(n)
			}
		}
		a.unknown = true
		return nil
	})
}

func (a *arguments) result(s string) value { return a.machine.text(s, a.soft) }

func (a *arguments) truth(b bool) value {
	a.unknown = a.unknown || a.soft
	return truth(cond.Of(b))
}

func (a *arguments) list(all []string) value {
	if a.unknown = a.unknown || a.soft || len(all) > maxElements; a.unknown {
		return zero{}
	}
	return a.newList(0, mapped(all, a.result)...)
}

// A sequence is what slices.Values, maps.Keys and their like return. It looks at its slice or map only when it is used.
type sequence struct {
	object
	of   value
	keys bool
}

func (s *sequence) contents() []value { return []value{s.of} }

func (m *machine) listOf(s *sequence) *list {
	l := m.asList(s.of)
	if !s.keys {
		return l
	}
	keys := &list{items: slices.Clone(l.items), keys: l.keys}
	for i := range keys.items {
		var key value
		if l.keys != nil {
			key = l.keys[i]
		} else {
			key = m.derive("the keys of this map are not known", s.of)
		}
		keys.items[i].cell = m.newCell(key)
		keys.items[i].cell.moved = true
	}
	return keys
}

func (m *machine) collections(name string, args []value) value {
	if len(args) == 0 || mayBe[*closure](args[0]) {
		return nil
	}
	switch name {
	case "slices Values", "slices All", "maps Values", "maps All", "maps Keys":
		return &sequence{of: args[0], keys: name == "maps Keys"}
	case "slices Clone":
		l := m.asList(args[0])
		return &list{items: m.copied(l.items, 0), set: l.set, room: newRoom(-1, false)}
	case "slices Collect":
		return m.appended(zero{}, args[0], 0)
	case "slices Concat":
		var all value = zero{}
		for _, it := range m.asList(args[0]).items {
			if it.loose() {
				return nil
			}
			all = m.either(it.when, m.appended(all, m.load(it.cell), 0), all)
		}
		if l, ok := all.(*list); ok {
			for _, it := range l.items {
				it.cell.spread = false // no other list has it
			}
		}
		return all
	case "slices Sorted":
		return m.sorted(m.appended(zero{}, args[0], 0))
	case "slices Sort", "sort Strings":
		m.each(args[0], m.sortInPlace)
		return zero{}
	case "slices Reverse":
		m.each(args[0], m.reverse)
		return zero{}
	case "slices SortFunc", "slices SortStableFunc", "sort Slice", "sort SliceStable":
		m.each(args[0], func(v value) {
			if b, ok := v.(*box); ok {
				v = b.value
			}
			m.reorder(v)
		})
		m.escape(args[1], "slices")
		m.giveTurn("slices")
		return zero{}
	}
	return nil
}

// sorted orders a list that nothing else has seen. If its elements are not all known strings, they may be in any order.
func (m *machine) sorted(v value) value {
	items := m.asList(v).items
	known := !slices.ContainsFunc(items, func(it item) bool {
		t, ok := asText(m.load(it.cell))
		return !ok || t.soft || it.many
	})
	if known {
		slices.SortStableFunc(items, func(a, b item) int {
			return cmp.Compare(name(m.load(a.cell)).Value, name(m.load(b.cell)).Value)
		})
	}
	for _, it := range items {
		it.cell.moved = !known
	}
	return v
}

func (m *machine) sortInPlace(v value) {
	sorted := &list{items: m.copied(m.asList(v).items, 0)}
	m.sorted(sorted)
	m.rearrange(v, sorted.items)
}

func (m *machine) reverse(v value) {
	items := m.copied(m.asList(v).items, 0)
	slices.Reverse(items)
	m.rearrange(v, items)
}

// rearrange gives the elements of v the values of items, which are copies of them in another order.
func (m *machine) rearrange(v value, items []item) {
	own := m.asList(v).items
	if !m.allFixed(own) || !m.allFixed(items) || slices.ContainsFunc(own, func(it item) bool { return it.cell.spread }) {
		m.reorder(v)
		return
	}
	for i, it := range own {
		m.store(it.cell, m.load(items[i].cell))
	}
}

func (m *machine) errors(name string, args []value) value {
	switch name {
	case "New", "Errorf":
		m.derive("", args...)
		return m.failure()
	case "Join":
		some := cond.False
		for _, it := range m.asList(args[0]).items {
			set := m.isNil(m.renewedIf(it.many, m.load(it.cell))).Not()
			if it.many {
				set = m.and(set, m.another())
			}
			some = m.or(some, m.and(it.when, set))
		}
		return m.either(some, m.failure(), zero{})
	case "Is":
		return truth(m.where(args[0], func(err value) cond.Cond {
			if u, ok := err.(*unknown); ok && err != args[1] {
				return m.and(m.isNil(u).Not(), m.ask(u, question{"wraps", args[1]}, nil))
			} else if _, isBox := err.(*box); isBox {
				return m.decide(m.because(input, ""))
			}
			return m.equal(err, args[1])
		}))
	}
	return nil
}

func (m *machine) renewedIf(many bool, v value) value {
	if many {
		return m.renewed(v)
	}
	return v
}

// reflection knows enough to work out a predicate over declarations.
func (m *machine) reflection(c *closure, args []value) value {
	switch name := c.name.Member(); {
	case name == "TypeFor" && len(c.typeArgs) == 1 && c.typeArgs[0].Known():
		return reflected(c.typeArgs[0])
	case name == "TypeOf":
		return m.split(args[0], func(v value) value {
			if b, ok := v.(*box); ok {
				return reflected(b.typ)
			}
			return m.derive("the type of this value is not known", v)
		})
	case len(args) == 1:
		t, ok := args[0].(reflected)
		key := typekey.Key(t)
		path, typeName := key.Origin()
		switch plain := ok && key.Args() == nil && path != "" && !strings.Contains(typeName, "@"); {
		case ok && name == "Type.Elem" && key != key.Base():
			return reflected(key.Base())
		case plain && name == "Type.Name":
			return text{s: typeName}
		case plain && name == "Type.String":
			return text{s: key.String()}
		case plain && name == "Type.PkgPath" && strings.HasPrefix(key.String(), "main."):
			return text{s: "main"}
		case plain && name == "Type.PkgPath":
			return text{s: path}
		}
	}
	return nil
}

const (
	doneField    = "[]done"    // of a sync.Once
	resultsField = "[]results" // of the function that it has called
)

// synchronize knows that a Once runs one function, and that Wait returns when a group's functions have.
func (m *machine) synchronize(name string, args []value) value {
	switch name {
	case "Once.Do":
		return m.eachCell(args[0], func(once *cell) value { return m.doOnce(once, args[1]) })
	case "OnceFunc", "OnceValue", "OnceValues":
		return &closure{bound: []value{pointer{m.newCell(zero{})}, args[0]}, builtin: func(args []value) value {
			return m.eachCell(args[0], func(once *cell) value { return m.doOnce(once, args[1]) })
		}}
	case "WithContext":
		return results(pointer{m.newCell(zero{})}, m.unknown(input, "it is a context"))
	case "WaitGroup.Done":
		m.done(args[0])
		fallthrough
	case "WaitGroup.Add", "Group.SetLimit":
		m.oldest = 0
		return zero{}
	case "WaitGroup.Go", "Group.Go":
		m.spawnIn(args[0], args[1])
		return zero{}
	case "WaitGroup.Wait":
		m.wait(args[0], cond.True)
		return zero{}
	case "Group.Wait":
		err := m.unknown(input, "it is the error of a goroutine")
		m.wait(args[0], m.isNil(err))
		return err
	}
	return nil
}

func (m *machine) doOnce(once *cell, f value) value {
	done, kept := m.field(once, doneField, 0), m.field(once, resultsField, 0)
	spent := m.load(done)
	if isA[*unknown](spent) {
		spent = truth(m.decide(m.because(timing, "it depends on whether this Once has been used before")))
	}
	m.under(m.test(spent).Not(), func() {
		m.store(done, truth(cond.True))
		m.store(kept, m.invoke(f))
	})
	return m.load(kept)
}

// files is a file system that source can find.
type files struct {
	object
	Files
}

func (f *files) sign(m *machine) uint64 {
	return m.hash(string(f.Variable) + " " + f.Dir + " " + f.Sub)
}

func asFiles(v value) (*files, bool) {
	if b, ok := v.(*box); ok {
		v = b.value
	}
	f, ok := v.(*files)
	return f, ok
}

func (m *machine) fileSystem(function string, args []value) value {
	switch function {
	case "DirFS":
		return m.split(args[0], func(v value) value {
			if dir := name(v); dir.Known {
				return &files{Files: Files{Dir: dir.Value, Sub: "."}}
			}
			return m.derive("the folder is not known", v)
		})
	case "Sub":
		return m.split(args[0], func(v value) value {
			f, ok := asFiles(v)
			if dir := name(args[1]); ok && dir.Known {
				sub := *f
				sub.Sub = path.Join(f.Sub, dir.Value)
				return results(&sub, m.unknown(input, "it is an error"))
			}
			return results(m.derive("the folder is not known", v, args[1]), m.unknown(input, "it is an error"))
		})
	}
	return nil
}
