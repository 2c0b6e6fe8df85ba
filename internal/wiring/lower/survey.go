package lower

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// survey works out which declarations wire, from the objects that they use. It
// walks no syntax, since most of a game does not wire.
func (u *Unit) survey() {
	type role struct {
		own            *source
		wires, tracked bool
	}
	roles := map[types.Object]role{}
	var typeUses []typeUse
	for id, obj := range u.pass.TypesInfo.Uses {
		var r role
		switch obj := obj.(type) {
		case *types.TypeName:
			if u.reaches && obj.Pkg() != nil {
				typeUses = append(typeUses, typeUse{id, obj})
			}
			continue
		case *types.Var:
			if obj.Kind() == types.PackageVar {
				break
			}
			if r.wires = u.reaches && (u.carries(obj.Type()) || u.handsOn(obj.Type())); !r.wires {
				continue
			}
		case *types.Func:
			if !u.reaches {
				continue
			}
			if obj.Pkg() != nil && obj.Pkg().Path() == runtimeapi.Host {
				u.uses[runtimeapi.NameOf(obj)] = append(u.uses[runtimeapi.NameOf(obj)], id.Pos())
			}
		default:
			continue
		}
		if !r.wires {
			var seen bool
			if r, seen = roles[obj]; !seen {
				r.own = u.named[runtimeapi.NameOf(obj)]
				r.wires = u.reaches && u.usingWires(obj)
				r.tracked = u.tracked(obj)
				roles[obj] = r
			}
		}
		if r == (role{}) {
			continue
		}
		for _, s := range u.enclosing(id.Pos()) {
			s.wires = s.wires || r.wires
			s.globals = s.globals || r.tracked
			if _, isFunc := obj.(*types.Func); r.own != nil && isFunc {
				r.own.callers = append(r.own.callers, s)
			}
		}
	}
	if !u.reaches {
		return
	}

	for _, s := range u.sources {
		// An empty Configure uses nothing, yet must be known to declare nothing.
		s.wires = s.wires || u.carries(s.obj.Type()) && !isAssertion(s)
	}
	for _, obj := range u.pass.TypesInfo.Defs {
		if name, ok := obj.(*types.TypeName); ok && !name.IsAlias() && name.Name() != "_" {
			if _, defined := name.Type().(*types.Named); defined {
				u.types = append(u.types, name)
			}
		}
	}
	u.spread()
	u.promote()
	u.noteMentions(typeUses)
}

// usingWires reports whether code that uses a function or a package-level
// variable wires, whatever this package's own functions turn out to do.
func (u *Unit) usingWires(obj types.Object) bool {
	if u.carries(obj.Type()) {
		return true
	}
	fn, ok := obj.(*types.Func)
	if dynamic := !ok || fn.Signature().Recv() != nil && isInterface(fn.Signature().Recv().Type()); dynamic && u.handsOn(obj.Type()) {
		return true
	}
	if !ok || fn.Pkg() == nil || fn.Pkg() == u.pass.Pkg {
		return false
	}
	name := runtimeapi.NameOf(fn)
	if runtimeapi.InRuntime(fn.Pkg().Path()) {
		recv := fn.Signature().Recv()
		return recv != nil && !isInterface(recv.Type()) && u.carries(recv.Type()) ||
			name == runtimeapi.LookupAttribute || name == runtimeapi.LookupTag || name == runtimeapi.LookupRange
	}
	code := u.imports.Func(name)
	return code != nil && code.Wires
}

// tracked reports whether obj is a package-level variable whose value is followed.
func (u *Unit) tracked(obj types.Object) bool {
	if v, ok := obj.(*types.Var); !ok || v.Kind() != types.PackageVar {
		return false
	}
	if obj.Pkg() == u.pass.Pkg {
		return u.tracks(obj)
	}
	return u.imports.Func(runtimeapi.NameOf(obj)) != nil
}

// isAssertion matches var _ I = T{}, which makes no T that anything can use.
func isAssertion(s *source) bool {
	spec, ok := s.node.(*ast.ValueSpec)
	return ok && s.obj.Name() == "_" && spec.Type != nil
}

// enclosing returns the declarations around pos: several for var a, b = ...
func (u *Unit) enclosing(pos token.Pos) []*source {
	end, _ := slices.BinarySearchFunc(u.sources, pos+1, func(s *source, pos token.Pos) int {
		return cmp.Compare(s.node.Pos(), pos)
	})
	start := end
	for start > 0 && pos < u.sources[start-1].node.End() {
		start--
	}
	return u.sources[start:end]
}

// spread makes whatever refers to a wiring function wire too.
func (u *Unit) spread() {
	todo := slices.DeleteFunc(slices.Clone(u.sources), func(s *source) bool { return !s.wires })
	for len(todo) > 0 {
		s := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for _, caller := range s.callers {
			if !caller.wires {
				caller.wires = true
				todo = append(todo, caller)
			}
		}
	}
}

// promote gives each struct type a method of its own for each promoted one that
// matters, so that a call through an interface finds its code by name alone.
func (u *Unit) promote() {
	for _, name := range u.types {
		if !embeds(name.Type()) {
			continue
		}
		key := typekey.Of(name.Type())
		for sel := range types.NewMethodSet(types.NewPointer(name.Type())).Methods() {
			if len(sel.Index()) == 1 {
				continue
			}
			method := sel.Obj()
			own := u.named[runtimeapi.NameOf(method)]
			s := &source{name: symbol.MethodOf(key, method.Name()), obj: name, via: sel, test: u.place(name.Pos()).InTest()}
			s.wires = own != nil && own.wires || u.usingWires(method)
			if s.wires || isNaming(method, name.Type()) {
				u.named[s.name] = s
				u.promoted = append(u.promoted, s)
			}
		}
	}
}

func embeds(t types.Type) bool {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for f := range fields.Fields() {
			if f.Embedded() {
				return true
			}
		}
	}
	return false
}

// isNaming reports whether method gives the name of a module or of a definition of type t.
func isNaming(method types.Object, t types.Type) bool {
	return method.Name() == "Name" && runtimeapi.IsModule(t) || method.Name() == "DataContract" && runtimeapi.IsDefinition(t)
}

type typeUse struct {
	id   *ast.Ident
	name *types.TypeName
}

// noteMentions records the types with wiring methods that the package names.
// A method that is called through an interface has no other reference to it,
// and no value of a type exists unless something names the type.
func (u *Unit) noteMentions(typeUses []typeUse) {
	u.wiringMethods = map[string][]*source{}
	for _, s := range slices.Concat(u.sources, u.promoted) {
		if receiver := s.name.Receiver(); s.wires && receiver != "" {
			u.wiringMethods[receiver] = append(u.wiringMethods[receiver], s)
		}
	}
	matters := map[*types.TypeName]bool{}
	for _, use := range typeUses {
		yes, seen := matters[use.name]
		if !seen {
			yes = u.hasWiringMethods(use.name.Type())
			matters[use.name] = yes
		}
		if !yes {
			continue
		}
		t := use.name.Type()
		if instance, ok := u.pass.TypesInfo.Instances[use.id]; ok {
			t = instance.Type
		}
		u.mention(use.id, t)
	}
	for _, s := range u.sources {
		s.wires = s.wires || s.mentions != nil
	}
	u.spread()
}

func (u *Unit) hasWiringMethods(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	key := typekey.Of(named)
	if path, name := key.Origin(); path == u.pass.Pkg.Path() {
		return u.wiringMethods[name] != nil
	}
	return slices.ContainsFunc(u.imports.Methods(key), func(f *ir.Func) bool { return f.Wires })
}

func (u *Unit) mention(id *ast.Ident, t types.Type) {
	key := typekey.Of(t)
	if in := u.enclosing(id.Pos()); len(in) > 0 {
		s := in[0]
		if decl, ok := s.node.(*ast.FuncDecl); isAssertion(s) || ok && decl.Recv != nil && id.Pos() < decl.Recv.End() {
			return
		}
		// Then it counts only if the function is reached. And only its callers can fill a hole.
		if _, isFunc := s.obj.(*types.Func); isFunc && (s.wires || runtimeapi.Boots(t)) || !key.Known() {
			s.mentions = append(s.mentions, key)
			return
		}
	}
	if !u.place(id.Pos()).InTest() {
		u.mentions[key] = true
	}
}

// Mentions returns the types with wiring methods that the package names outside its wiring functions and its tests.
func (u *Unit) Mentions() []typekey.Key { return slices.Sorted(maps.Keys(u.mentions)) }
