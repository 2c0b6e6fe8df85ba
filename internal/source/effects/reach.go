package effects

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// maxPath bounds the steps of a place, which a walk along a linked list would add to for ever.
const maxPath = 8

// Reach returns the accesses that some code makes, itself or through the package's functions,
// in the order of its source. An access through a local variable is also given in terms of
// each origin of that variable. One that a callee makes has the call as its Expr and its In.
func (p *Package) Reach(code ast.Node) []Access {
	if all, done := p.reaches[code]; done {
		return all
	}
	s := p.Of(code)
	p.reaches[code] = s.Accesses // a recursive call is taken to do just these
	all := slices.Clone(s.Accesses)
	for _, call := range s.Calls {
		if body := p.Body(call.Func); body != nil {
			// The callee shows what becomes of its arguments.
			for i := range all[:len(s.Accesses)] {
				if all[i].In == call.Expr && !call.Repeats {
					all[i].Use &^= Lend | Share
				}
			}
			all = append(all, p.inlined(call, body)...)
		}
	}
	all = p.resolved(s, all)
	slices.SortStableFunc(all, func(a, b Access) int { return cmp.Compare(a.In.End(), b.In.End()) })
	p.reaches[code] = all
	return all
}

// inlined returns the accesses of a call's callee, in the caller's terms.
func (p *Package) inlined(call Call, body *ast.FuncDecl) (all []Access) {
	params := Params(call.Func.Origin().Signature())
	seen := map[string]bool{} // so that a chain of calls does not multiply them
	for _, a := range slices.Backward(p.Reach(body)) {
		if i := slices.Index(params, a.Root); i >= 0 && i < len(call.Args) {
			a.Always = a.Always && p.Of(body).Origins[a.Root] == nil
			a = a.from(call.Args[i])
		} else if !a.IsShared() {
			continue
		}
		a.Expr, a.In, a.Always, a.Repeats = call.Expr, call.Expr, a.Always && call.Always, a.Repeats || call.Repeats
		if key := fmt.Sprintf("%p %s %d %d %t", a.Root, a.Fields(), len(a.Path), a.Use, a.Always); a.Use != 0 && len(a.Path) <= maxPath && !seen[key] {
			seen[key], all = true, append(all, a)
		}
	}
	slices.Reverse(all)
	return all
}

// Params returns a function's receiver, if it has one, and its parameters: one for each of a call's Args.
func Params(sig *types.Signature) (params []*types.Var) {
	if sig.Recv() != nil {
		params = append(params, sig.Recv())
	}
	return slices.AppendSeq(params, sig.Params().Variables())
}

// resolved adds to accesses those that they stand for, as a local variable is a copy of its origins.
func (p *Package) resolved(s *Summary, accesses []Access) (all []Access) {
	var visit func(a Access, through []*types.Var)
	visit = func(a Access, through []*types.Var) {
		origins := s.Origins[a.Root]
		if slices.Contains(through, a.Root) || len(through) > maxPath/2 {
			return
		}
		// Of what a local variable refers to, only the origins are of interest.
		if origins == nil || !a.IsShared() || a.Root.Kind() != types.LocalVar {
			all = append(all, a)
		}
		for _, origin := range origins {
			if copied := a.from(p.PlaceOf(origin)); copied.Use != 0 && Refers(a.Root.Type()) {
				copied.Always = a.Always && len(origins) == 1 && (a.Use&Need == 0 || !s.lends(a.Root))
				visit(copied, append(through, a.Root))
			}
		}
	}
	for _, a := range accesses {
		visit(a, nil)
	}
	return all
}

// lends reports whether the code takes the address of a variable, through which it may get another value.
func (s *Summary) lends(v *types.Var) bool {
	return slices.ContainsFunc(s.Accesses, func(a Access) bool { return a.Root == v && a.Path == nil && a.Use&Lend != 0 })
}

// from returns what an access to a variable means for its origin, of which the variable is a copy.
func (a Access) from(origin Place) Access {
	switch {
	case a.IsShared():
	case origin.Addr && a.Use&(Share|Lend) != 0:
		a.Use, origin.Addr = Lend, false
	case origin.Addr:
		a.Use = 0
	default:
		a.Use &= Share | Test | Probe | Need | Index | Send // a write changes only the copy
	}
	if v := origin.Var(); len(a.Path) == 0 && (v == nil || !types.Identical(v.Type(), a.Root.Type())) && types.IsInterface(a.Root.Type()) {
		a.Use &^= Need // in an interface, a nil pointer is no longer nil
	}
	a.Place = origin.Then(a.Path...)
	return a
}

// IsPure reports whether some code is seen to change nothing that outlives it.
// isPure says the same of a function of another package that is read.
func (p *Package) IsPure(code ast.Node, isPure func(*types.Func) bool) bool {
	seen := map[ast.Node]bool{}
	var quiet func(ast.Node) bool
	quiet = func(code ast.Node) bool {
		if seen[code] {
			return true
		}
		seen[code] = true
		s := p.Of(code)
		return !s.Waits && !slices.ContainsFunc(s.Calls, func(c Call) bool {
			switch {
			case c.Func == nil || c.Through != nil:
				return true
			case p.Body(c.Func) != nil:
				return !quiet(p.Body(c.Func))
			}
			effect := library.Of(runtimeapi.NameOf(c.Func))
			return !isPure(c.Func) && (!effect.OnlyReads() || library.Format <= effect && effect <= library.Fatal)
		})
	}
	return quiet(code) && !slices.ContainsFunc(p.Reach(code), func(a Access) bool {
		// An expression may change a variable of the function around it.
		outer := a.Root != nil && !a.IsFresh() && a.Root.Pos() < code.Pos()
		return a.Use&Write != 0 && (a.IsShared() || outer)
	})
}

// Fields is what some code does with each field, whichever value it is a field of.
type Fields map[*types.Var]Use

// Has reports whether field has any of the given uses.
func (f Fields) Has(field *types.Var, use Use) bool { return f[field.Origin()]&use != 0 }

// Changed is a use that only [Fields] has: a part of the field is written, or one of its elements.
const Changed = Send << 1

// FieldsIn returns what the code in files does with fields. If deep, that is also what it does by way
// of copies and pointers, which takes far longer. No field is [Set] that way alone, as it is lent first.
func (p *Package) FieldsIn(files []*ast.File, deep bool) Fields {
	uses := Fields{}
	note := func(accesses []Access) {
		for _, a := range accesses {
			use := a.Use
			for _, step := range slices.Backward(a.Path) {
				if step.Field == nil && Is[*types.Pointer](step.Of) {
					break // what a pointer points to is no part of it
				}
				uses[step.Field] |= use
				if use&(Write|Lend|Hand|Changed) != 0 {
					use = Changed
				}
				use &= Read | Changed
			}
		}
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if note(p.Of(decl).Accesses); deep {
				note(p.Reach(decl))
			}
		}
	}
	return uses
}
