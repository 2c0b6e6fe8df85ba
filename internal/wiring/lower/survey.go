package lower

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// mentions is what a declaration, or a part of one, refers to.
type mentions struct {
	size   int            // in syntax nodes
	uses   []types.Object // the functions and package-level variables, one for each reference
	made   []types.Type   // the types that it makes, and the systems that it gives as type arguments
	lent   []types.Type   // of what it gives to the game's generic functions, whose own effects cannot name these types
	wiring bool           // it uses something that was known to wire when it was scanned
}

// survey works out which declarations wire.
func (u *Unit) survey() {
	registered := u.registered()
	for _, s := range u.sources {
		if !u.isAssertion(s) {
			s.mentions = u.scan(s.node)
			// An empty Configure uses nothing, yet must be known to declare nothing.
			s.wiring = s.wiring || u.declarationCarries(s.obj) || u.storesWiring(s.node, registered)
		}
	}
	if u.reaches {
		u.promote()
	}
	all := slices.Concat(u.sources, u.promoted)
	for _, s := range all {
		for _, obj := range s.uses {
			if used := u.named[runtimeapi.NameOf(obj)]; used != nil {
				used.users = append(used.users, s)
			}
		}
	}
	// Making a type wires if one of its methods does, and that may be by making another.
	for more := u.reaches; more; {
		more = false
		for _, s := range all {
			if !s.wires && u.wiresBy(s.mentions) {
				u.spread(s)
				more = true
			}
		}
	}
}

// registered returns the fields and the package-level variables that the package gives to service.Add, which refuses a nil:
//
//	service.Add(&g.services, g.mixer)
func (u *Unit) registered() map[*types.Var]bool {
	if !u.reaches {
		return nil
	}
	all := map[*types.Var]bool{}
	for _, s := range u.sources {
		for _, call := range u.Effects.Of(s.node).Calls {
			if call.Func == nil || len(call.Args) != 2 || call.Args[1].Addr {
				continue
			}
			row, _ := runtimeapi.Lookup(runtimeapi.NameOf(call.Func))
			if v := call.Args[1].Var(); row.Effect == runtimeapi.Register && v != nil && (isA[*types.Pointer](v.Type()) || isInterface(v.Type())) {
				all[v] = true
			}
		}
	}
	return all
}

// storesWiring reports whether code sets a variable that is registered, or keeps a struct that has wiring in it, though it may name none of the fields:
//
//	func Register(p Plugin) { all = append(all, p) }
//
// A lone pointer does not count, as much gameplay keeps one to the game.
func (u *Unit) storesWiring(code ast.Node, registered map[*types.Var]bool) bool {
	return u.reaches && slices.ContainsFunc(u.Effects.Of(code).Accesses, func(a effects.Access) bool {
		if a.Use&effects.Assign == 0 || !a.IsShared() {
			return false
		}
		if registered[a.Var()] {
			return true
		}
		t := u.typeOf(a.Expr)
		if isA[*types.Slice](t) || isA[*types.Map](t) {
			return u.leadsToWiring(elem(t))
		}
		return (a.Var() == nil || !isA[*types.Pointer](t)) && u.leadsToWiring(t)
	})
}

// isAssertion matches var _ I = T{}, which makes no T that anything can use.
func (u *Unit) isAssertion(s *source) bool {
	return s.obj.Name() == "_" && types.IsInterface(s.obj.Type()) && u.Effects.Of(s.node).Calls == nil
}

// spread notes that s wires, and so whatever refers to it.
func (u *Unit) spread(s *source) {
	s.wires = true
	u.wired[symbol.Of(s.name.Package(), s.name.Receiver())] = true
	for _, user := range s.users {
		if !user.wires {
			u.spread(user)
		}
	}
}

// wiresBy reports whether code with these mentions wires, as far as is known yet.
func (u *Unit) wiresBy(m mentions) bool { return m.wiring || u.madeWith(m.made) != nil }

// scan returns what some code mentions. On the way it declares the types that are local to it.
func (u *Unit) scan(code ast.Node) (m mentions) {
	makes := func(t types.Type) {
		if t := runtimeapi.Base(t); u.reaches && !slices.Contains(m.made, t) {
			m.made = append(m.made, t)
			// It may replace a registry or a loop that is part of another struct.
			m.wiring = m.wiring || holds(t, tableDepth, func(part types.Type) bool {
				return isWhole(part) && (runtimeapi.Is(part, runtimeapi.Service, "Registry") || runtimeapi.Is(part, runtimeapi.Frame, "Loop"))
			})
		}
	}
	zero := func(of ast.Expr) {
		if t := u.typeOf(of); !isA[*types.Pointer](t) {
			makes(t)
		}
	}
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case nil, *ast.CommentGroup:
			return false
		case *ast.Ident:
			switch obj := u.info.Uses[n].(type) {
			case *types.Const:
				makes(obj.Type())
			case *types.Var, *types.Func:
				m.wiring = m.wiring || u.declarationCarries(obj)
				// The interpreter keeps no type with a number, a string or a function, so it would not see
				// gameplay call a method of one. Any use of such a named type counts as making it.
				if t := runtimeapi.Base(obj.Type()); t != t.Underlying() && (isA[*types.Basic](t) || isA[*types.Signature](t)) {
					makes(t)
				}
				if v, ok := obj.(*types.Var); ok && !isGlobal(v) {
					break
				}
				m.uses, m.lent = append(m.uses, obj), append(m.lent, u.lentTo(n, obj)...)
				m.wiring = m.wiring || u.reaches && u.usingWires(obj)
				for t := range u.info.Instances[n].TypeArgs.Types() {
					if runtimeapi.IsSystem(t) {
						makes(t)
					}
				}
			}
		case *ast.TypeSpec:
			u.declareType(n)
		case *ast.CompositeLit:
			makes(u.typeOf(n))
		case *ast.ValueSpec:
			if n.Values == nil {
				zero(n.Type)
			}
		case *ast.FuncType:
			for _, result := range cmp.Or(n.Results, new(ast.FieldList)).List {
				if result.Names != nil {
					zero(result.Type)
				}
			}
		case *ast.CallExpr:
			if fun := u.info.Types[n.Fun]; fun.IsType() {
				makes(fun.Type)
			} else if fun.IsBuiltin() && len(n.Args) > 0 && u.info.Types[n.Args[0]].IsType() {
				makes(u.typeOf(n.Args[0]))
			}
		}
		m.size++
		return true
	})
	return m
}

// lentTo returns the types of the parameters, or of the receiver, of an instance of one of the game's generic functions.
func (u *Unit) lentTo(id *ast.Ident, obj types.Object) (lent []types.Type) {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Pkg() == nil || fn.Pkg() != u.pass.Pkg && !u.imports.IsGame(fn.Pkg().Path()) {
		return nil
	}
	if fn != fn.Origin() {
		return []types.Type{fn.Signature().Recv().Type()}
	}
	if sig, ok := u.info.Instances[id].Type.(*types.Signature); ok {
		for param := range sig.Params().Variables() {
			lent = append(lent, param.Type())
		}
	}
	return lent
}

// usingWires reports whether a function or a package-level variable may reach
// the runtime, or is a part of it that does more than compute.
func (u *Unit) usingWires(obj types.Object) bool {
	name := runtimeapi.NameOf(obj)
	row, ok := runtimeapi.Lookup(name)
	return ok && row.Effect != runtimeapi.Plain || u.Wires(name)
}

// Wires reports whether the code with the given name, of any package, may reach the runtime.
func (u *Unit) Wires(name symbol.Name) bool {
	if s := u.named[name]; s != nil {
		return s.wires
	}
	fn := u.imports.Func(name)
	return fn != nil && fn.Wires
}

// promote gives each struct type a method of its own for each promoted one,
// so that a call through an interface finds its code by name alone.
func (u *Unit) promote() {
	for _, name := range u.types {
		if !slices.ContainsFunc(runtimeapi.FieldsOf(name.Type()), (*types.Var).Embedded) {
			continue
		}
		for sel := range types.NewMethodSet(types.NewPointer(name.Type())).Methods() {
			if method := sel.Obj(); len(sel.Index()) > 1 {
				s := &source{name: symbol.MethodOf(typekey.Of(name.Type()), method.Name()), obj: name, via: sel, test: u.PlaceOf(name).InTest()}
				s.uses, s.wiring = []types.Object{method}, u.declarationCarries(method) || u.usingWires(method)
				u.named[s.name], u.promoted = s, append(u.promoted, s)
			}
		}
	}
}

// Matters reports whether the named type t, which may be nil, is a system, or has a method that wires.
func (u *Unit) Matters(t *types.Named) bool {
	if !u.reaches || t == nil || types.IsInterface(t) {
		return false
	}
	key := typekey.Of(t)
	return runtimeapi.IsSystem(t) || u.wired[symbol.Of(key.Origin())] || slices.ContainsFunc(u.imports.Methods(key), func(f *ir.Func) bool { return f.Wires })
}

// madeWith returns the types that matter among some that are made and the parts that come with them, the runtime's aside.
func (u *Unit) madeWith(made []types.Type) (keys []typekey.Key) {
	for _, t := range made {
		holds(t, tableDepth, func(part types.Type) bool {
			if named, _ := types.Unalias(part).(*types.Named); u.Matters(named) && !runtimeapi.InRuntime(named.Obj().Pkg().Path()) {
				keys = append(keys, typekey.Of(named))
			}
			return false // so that it goes on to the others
		})
	}
	return set(keys)
}
