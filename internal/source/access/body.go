package access

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A body is a function that is being added to the graph.
type body struct {
	*extractor
	Func
	code    ast.Node
	summary *effects.Summary
	params  []*types.Var

	copied         map[ast.Expr]bool // the values that go to a variable or a parameter, whose uses say what is read of them
	foreign        map[ast.Expr]bool // the functions that are called at once, or only given to a library
	origins        map[*types.Var][]Ref
	calls          map[ast.Expr]effects.Call // of the game's functions
	stored, handed []*ast.FuncLit            // the latter as in Handed
}

func (x *extractor) function(name symbol.Name, code ast.Node, sig *types.Signature) *Func {
	b := &body{extractor: x, params: effects.Params(sig), Func: Func{Name: name, File: x.place(code.Pos()).File}, code: code, summary: x.effects.Of(code),
		copied: map[ast.Expr]bool{}, foreign: map[ast.Expr]bool{}, origins: map[*types.Var][]Ref{}, calls: map[ast.Expr]effects.Call{}}
	b.survey()
	if _, b.Inert = code.(*ast.FuncLit); b.Inert {
		b.Pos = place.Between(x.pass.Fset, code.Pos(), code.End())
	} else if !x.brief {
		b.addLiterals()
	}
	for _, flow := range b.summary.Flows {
		b.flow(flow)
	}
	for _, c := range b.summary.Calls {
		b.call(c)
	}
	for i, a := range b.summary.Accesses {
		b.store(a)
		// To add to an element is not to read the map or the slice.
		next := b.summary.Accesses[min(i+1, len(b.summary.Accesses)-1)]
		onTheWay := next.Use == effects.Add && next.Var() == nil && next.Expr == a.Expr && a.Use != effects.Add
		// A brief graph has only the writes that may outlive the call.
		if !onTheWay && (!x.brief || a.Use&effects.Write != 0 && (a.Path != nil || a.IsShared())) {
			b.access(a)
		}
	}
	for _, t := range b.summary.Converted {
		b.set(nil, t) // its fields may be set under the other type's name
	}
	b.results(sig.Results())
	b.Sets = sorted(b.Sets)
	x.Funcs = append(x.Funcs, b.Func)
	return &x.Funcs[len(x.Funcs)-1]
}

func (b *body) survey() {
	for _, origins := range b.summary.Origins {
		for _, e := range origins {
			b.copied[ast.Unparen(e)] = true
		}
	}
	for _, c := range b.summary.Calls {
		call := c.Expr.(*ast.CallExpr)
		own := c.Func != nil && b.isUsers(c.Func.Pkg())
		if own && c.Through == nil {
			b.calls[call] = c
		}
		b.copied[ast.Unparen(call.Fun)] = own
		if call.Lparen.IsValid() {
			b.foreign[ast.Unparen(call.Fun)] = true
		}
		for _, arg := range call.Args {
			// The runtime calls a condition, and a frame.Func, on behalf of a system.
			b.copied[ast.Unparen(arg)], b.foreign[ast.Unparen(arg)] = own, c.Func != nil && !own && !runtimeapi.InRuntime(runtimeapi.NameOf(c.Func).Package())
		}
	}
}

// addLiterals adds the function literals that other code may call. Unless they are stored, they are part of their function too.
func (b *body) addLiterals() {
	for _, literal := range slices.Backward(b.summary.Literals) {
		if sig, ok := b.info.TypeOf(literal).(*types.Signature); ok && !b.foreign[literal] {
			b.literals[literal] = b.unnamed()
			b.function(b.literals[literal], literal, sig)
		}
	}
}

func signature(t types.Type) symbol.Name { return symbol.Name(typekey.Of(t.Underlying())) }

// refs returns the ways to a place, through the origins of the local variable that it begins with.
func (b *body) refs(p effects.Place) (all []Ref) {
	r := b.chain(p)
	if r.Root != relative {
		return []Ref{r}
	}
	for _, root := range b.roots(p) {
		if whole := r.from(root); len(whole.Chain) <= maxChain {
			all = append(all, whole)
		}
	}
	return all
}

// roots returns what the value with which a place begins may be.
func (b *body) roots(p effects.Place) []Ref {
	v := p.Root
	switch {
	case p.IsFresh():
		return append(b.listed(p.From), Ref{Root: Private})
	case v == nil:
		return b.result(p.From)
	}
	all, done := b.origins[v]
	if done {
		return all
	}
	declaredHere := b.code.Pos() <= v.Pos() && v.Pos() < b.code.End()
	switch i := slices.Index(b.params, v); {
	case i >= 0 && i < int(relative-firstParam):
		all = []Ref{{Root: firstParam + Root(i)}}
	case !declaredHere || v.Kind() == types.ParamVar || b.summary.Origins[v] == nil && isPointer(v.Type()):
		all = []Ref{{}}
	case b.summary.Origins[v] == nil:
		all = []Ref{{Root: Private}}
	}
	b.origins[v] = all // for an origin that leads back to v
	const maxOrigins = 16
	for _, origin := range b.summary.Origins[v] {
		if !b.info.Types[origin].IsNil() && len(all) < maxOrigins {
			all = append(slices.Clip(all), b.value(b.effects.PlaceOf(origin), v.Type())...)
		}
	}
	if isContainer(v.Type()) && slices.ContainsFunc(b.summary.Origins[v], func(origin ast.Expr) bool { return b.mayCopy(origin, v) }) {
		for i := range all {
			all[i].Copy = true
		}
	}
	b.origins[v] = all
	return all
}

// mayCopy reports whether e may be a copy of the slice or the map in v. If v is given that, a write through it is not known to reach what it had before:
//
//	units = slices.Clone(units)
//	units = append([]Unit(nil), units...)
func (b *body) mayCopy(e ast.Expr, v *types.Var) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && b.effects.PlaceOf(call).Root != v && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return b.effects.PlaceOf(arg).Root == v })
}

// listed returns the ways to the slices and maps in a literal such as [][]Body{w.Shots, w.Rocks}.
func (b *body) listed(e ast.Expr) (all []Ref) {
	if literal, ok := e.(*ast.CompositeLit); ok {
		for _, part := range literal.Elts {
			if t := b.effects.TypeOf(part); isContainer(t) && isContainer(b.effects.TypeOf(literal)) && !b.effects.PlaceOf(part).IsFresh() {
				all = append(all, b.value(b.effects.PlaceOf(part), t)...)
			}
		}
	}
	return all
}

// value returns the ways to what a value of type t refers to or, for a struct, is a copy of.
func (b *body) value(p effects.Place, t types.Type) []Ref {
	switch {
	case p.Addr:
		p.Addr = false
		return b.refs(p)
	case is[*types.Basic](t):
		return nil
	case !effects.IsWhole(t):
		return b.refs(p.Then(effects.Step{Of: t}))
	}
	return uncopied(b.refs(p))
}

// uncopied leaves it to whoever has a copy to say so.
func uncopied(refs []Ref) []Ref {
	for i := range refs {
		refs[i].Copy = false
	}
	return refs
}

func (b *body) access(a effects.Access) {
	// The value of a local variable is read where it comes from, unless that is a struct and was put off until now.
	t := typeOf(a.Place)
	isLocal := len(a.Path) == 0 && !a.IsShared() && !effects.IsWhole(t)
	if isLocal && a.Use&(effects.Set|effects.Share) == 0 {
		return
	}
	refs := b.refs(a.Place)
	selector, _ := a.Expr.(*ast.SelectorExpr)
	sel := b.info.Selections[selector]
	isReceiver := sel != nil && sel.Kind() != types.FieldVal
	for _, r := range refs {
		if a.Use&(effects.Lend|effects.Share) != 0 && !isReceiver && r.Chain != nil && (a.Use&effects.Lend != 0 || !is[*types.Struct](t)) {
			b.Lent = append(b.Lent, r.Chain[len(r.Chain)-1])
		}
		if a.Use&effects.Set != 0 && (len(a.Path) > 0 || r.Roams) && !b.brief && !b.staysZero(a) {
			b.set(r.Chain, t)
		}
	}
	if a.Path == nil && a.Use&(effects.Need|effects.Test|effects.Write|effects.Init) == 0 && is[*types.Signature](t) && b.holder(a.Place) != "" {
		// To hand on a variable's function is to mention it.
		b.add(Call{To: b.holder(a.Place), Signature: signature(t), Mention: true}, a.Expr)
	}
	if isLocal {
		return
	}
	if putOff := effects.IsWhole(t) && b.copied[a.Expr] && b.hasFields(t); a.Use&effects.Read != 0 && !putOff {
		b.touch(refs, t, Read, a.Expr)
	}
	if a.Use&effects.Write == effects.Add {
		b.touch(refs, t, Add, a.Expr)
	} else if a.Use&effects.Write != 0 {
		b.touch(refs, t, Write, a.Expr)
	}
}

// staysZero reports whether an access only gives its variable the zero value.
func (b *body) staysZero(a effects.Access) bool {
	if a.Use&^(effects.Assign|effects.Init) != 0 {
		return false
	}
	value := assigned(a)
	if literal, ok := value.(*ast.CompositeLit); ok {
		return literal.Elts == nil && is[*types.Struct](typeOf(a.Place))
	}
	known := b.info.Types[value].Value
	return known != nil && slices.Contains([]string{"0", "false", `""`}, known.ExactString())
}

// hasFields reports whether t has fields that are told apart.
func (b *body) hasFields(t types.Type) (has bool) {
	b.leaves(t, nil, func(chain []Field) { has = has || chain != nil })
	return has
}

// touch notes a use of all the parts of a variable of type t.
func (b *body) touch(refs []Ref, t types.Type, mode Mode, at ast.Expr) {
	within, ok := b.within(at)
	if !ok {
		return
	}
	b.leaves(t, nil, func(part []Field) {
		for _, r := range refs {
			r = Ref{Chain: part}.from(r)
			lost := r.Copy && mode != Read || r.Named == "" && (r.Root == Private && len(r.Chain) < 2 || r.Root == Anywhere && r.Chain == nil)
			if !lost && !slices.ContainsFunc(b.Touches, func(t Touch) bool { return t.Mode == mode && t.Within == within && t.equal(r) }) {
				b.Touches = append(b.Touches, Touch{r, mode, within, place.Pos{Line: b.pass.Fset.Position(at.Pos()).Line}})
			}
		}
	})
}

func (b *body) set(chain []Field, t types.Type) {
	b.leaves(t, nil, func(part []Field) {
		if whole := slices.Concat(chain, part); len(whole) > 0 {
			b.Sets = append(b.Sets, whole[len(whole)-1])
		}
	})
}

// results notes what the first result refers to. Of several that refer to something, a caller cannot tell which it has.
func (b *body) results(results *types.Tuple) {
	if results.Len() == 0 || is[*types.Basic](results.At(0).Type()) || runtimeapi.IsError(results.At(0).Type()) {
		return
	}
	t := results.At(0).Type()
	b.Copies = is[*types.Struct](t)
	ambiguous := results.Len() > 1 && effects.Refers(results.At(1).Type()) && !runtimeapi.IsError(results.At(1).Type())
	for _, ret := range b.summary.Returns {
		switch {
		case ambiguous || is[*types.TypeParam](t):
			b.Returns = []Ref{{}}
		case ret.Results == nil:
			b.Returns = append(b.Returns, b.value(effects.Place{Root: results.At(0)}, t)...)
		case !b.info.Types[ret.Results[0]].IsNil():
			b.Returns = append(b.Returns, b.value(b.effects.PlaceOf(ret.Results[0]), t)...)
		}
	}
}
