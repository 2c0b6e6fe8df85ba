package gamesystem

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

var neverSet = &rule.Rule{
	Code:  "VXS0917",
	Title: "A field that a frame needs is never set",
	Finds: "A pointer, interface, function or map field of a system, marked or not, that no code sets, " +
		"and that `Update`, `ShouldRun` or `Draw` is certain to dereference, to call or, for a map, to write to. " +
		"If the constructor takes a value of the field's type and drops it, a use behind a condition counts too. " +
		"Calls of the package's own functions are followed, and so is a method of the field's type from another package of your Go module.",
	Why: "The field is nil, so the first frame panics. Usually the constructor takes the service and forgets to store it.",
	Fix: "Stores the constructor's parameter of the field's type, if nothing else keeps that, or makes the map. " +
		"There is no fix unless one literal or `new`, in the field's file, is the only way in which the package makes the system, " +
		"nor if the constructor only looks at a map that would fit the field.",
	Limits: "It is silent for an exported field outside package `main`, for a `Draw` in a program that never draws, for a method that an embedding system overrides, and if another function compares the field with nil, or asks for its length. " +
		"A method with a pointer receiver from another Go module may accept nil. " +
		"A field may be set unseen if it has a tag, if another struct can be converted to its own, if a file of another build names it, " +
		"if the package has an `unsafe.Pointer`, or if the system is handed to a library, or its type to generic code. So may an exported field, in a game that uses `reflect`. What only a test sets is still nil in the game.",
	Bad: `type Forest struct{ Trees int }

type Regrow struct{ forest *Forest }

func NewRegrow(f *Forest) *Regrow { return &Regrow{} }

func (r *Regrow) Update(frame.Tick) error {
	r.forest.Trees++
	return nil
}
`,
	Good: `type Forest struct{ Trees int }

type Regrow struct{ forest *Forest }

func NewRegrow(f *Forest) *Regrow { return &Regrow{forest: f} }

func (r *Regrow) Update(frame.Tick) error {
	r.forest.Trees++
	return nil
}
`,
	Run: checkNeverSet,
}

// draws is what a program confirms if it draws any loop.
const draws = "it draws"

func checkNeverSet(pass *rule.Pass) {
	uses := map[bool]effects.Fields{} // by whether the tests count
	reported := map[*types.Var]bool{}
	for _, m := range frameMethods(pass) {
		// A refused type has its own finding, whose fix may write the constructor.
		marked := markedAs(pass, m.system)
		if marked != nil && marked.Constructor == nil || !marker.Serves(pass.Fset, pass.TypesInfo.Defs[m.Name], m.system) || pass.TypeErrors != nil {
			continue
		}
		files, inTest := marker.FilesFor(pass.Fset, pass.Files, m.system), marker.InTest(pass.Fset, m.system.Pos())
		unset := slices.DeleteFunc(nillableFields(pass.Pkg, m.system.Type()), func(field *types.Var) bool {
			if uses[inTest] == nil {
				uses[inTest] = pass.Source.Effects.FieldsIn(files, false)
			}
			return uses[inTest].Has(field, effects.Set)
		})
		for _, field := range unset {
			// Nothing is meant to be optional about a service that the constructor was given.
			dropped := isDropped(pass, m.system, field) && !pass.Source.Effects.FieldsIn(files, true).Has(field, effects.Test|effects.Probe)
			use := needs(pass, m, field, dropped)
			if use == nil || reported[field] || mayNotBeNil(pass, files, m.system, field) || !mayRun(pass, m) {
				continue
			}
			reported[field] = true
			report := rule.Report{At: pass.NameAt(field), Fix: edit.Store(pass, m.system, field, unset), Message: fmt.Sprintf("nothing sets the field %s, so it is nil and %s panics when it uses it (%s); set it where %s is made%s",
				field.Name(), m, pass.Place(use), m.system.Name(), declaredAt(pass, marker.MakersOf(m.system)...))}
			if m.Name.Name == "Draw" && !hasFrames(pass) {
				report.Detail.Assumes = draws
			}
			pass.Report(report)
		}
	}
}

// nillableFields returns the fields of t, and of the structs within it, that are of no use
// while nil and that only pkg can set. A tag asks some library to set one.
func nillableFields(pkg *types.Package, t types.Type) (fields []*types.Var) {
	for i, field := range runtimeapi.FieldsOf(t) {
		if field.Pkg() != pkg || t.Underlying().(*types.Struct).Tag(i) != "" {
			continue
		}
		switch field.Type().Underlying().(type) {
		case *types.Struct:
			fields = append(fields, nillableFields(pkg, field.Type())...)
		case *types.Pointer, *types.Interface, *types.Signature, *types.Map:
			if _, generic := types.Unalias(field.Type()).(*types.TypeParam); !generic && (!field.Exported() || pkg.Name() == "main") {
				fields = append(fields, field.Origin())
			}
		}
	}
	return fields
}

// needs returns where a method panics if a field is nil, or nil. Unless sometimes is set, every call must get there.
func needs(pass *rule.Pass, m frameMethod, field *types.Var, sometimes bool) ast.Expr {
	for _, a := range pass.Source.Effects.Reach(m.FuncDecl) {
		if a.Var() == field && a.Use&effects.Need != 0 && (a.Always || sometimes) {
			return a.Expr
		}
	}
	return nil
}

// isDropped reports whether a constructor of the system takes a value of the field's type, and does nothing with it.
func isDropped(pass *rule.Pass, system *types.TypeName, field *types.Var) bool {
	for _, fn := range marker.MakersOf(system) {
		body := pass.Source.Effects.Body(fn)
		for param := range fn.Signature().Params().Variables() {
			uses := func(a effects.Access) bool { return a.Root == param }
			if body != nil && types.Identical(param.Type(), field.Type()) && !slices.ContainsFunc(pass.Source.Effects.Of(body).Accesses, uses) {
				return true
			}
		}
	}
	return false
}

// mayNotBeNil reports whether a field that files never name as a target may yet
// be set, or its system kept from running while it is nil.
func mayNotBeNil(pass *rule.Pass, files []*ast.File, system *types.TypeName, field *types.Var) bool {
	if pass.Torn().Any() || marker.ExcludedMention(pass.Pass, field.Name()) || marker.ExcludedMention(pass.Pass, system.Name()) ||
		isUnsafe(pass) || mayBeConverted(pass, field) {
		return true
	}
	// Reflection can set an exported field wherever the system gets to, and another with the help of unsafe.
	reflects := func(t types.Type) bool {
		isPart := field.Exported() && slices.Contains(nillableFields(pass.Pkg, runtimeapi.Base(t)), field)
		return isPart || runtimeapi.Is(t, pass.Pkg.Path(), system.Name()) || field.Exported() && types.IsInterface(t) && types.AssignableTo(types.NewPointer(system.Type()), t)
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			summary := pass.Source.Effects.Of(decl)
			// A test in one of the system's frame methods guards only that method.
			guards := func(a effects.Access) bool {
				return a.Var() == field && a.Use&(effects.Test|effects.Probe) != 0 && !isCalledByLoop(decl, system)
			}
			if slices.ContainsFunc(summary.Handed, reflects) || slices.ContainsFunc(summary.Accesses, guards) {
				return true
			}
		}
	}
	return field.Exported() && (isTypeArgument(pass, system) || slices.ContainsFunc(pass.View().Records(), func(r *facts.Record) bool { return r.Reflects }))
}

// isUnsafe reports whether the package has an unsafe.Pointer, which reflect hands out without an import of unsafe.
func isUnsafe(pass *rule.Pass) bool {
	for _, tv := range pass.TypesInfo.Types {
		if tv.Type == types.Typ[types.UnsafePointer] {
			return true
		}
	}
	return false
}

// isTypeArgument reports whether generic code, other than the runtime's, is given the system's type, and so may decode a value of it.
func isTypeArgument(pass *rule.Pass, system *types.TypeName) bool {
	for id, instance := range pass.TypesInfo.Instances {
		for t := range instance.TypeArgs.Types() {
			if runtimeapi.Is(t, pass.Pkg.Path(), system.Name()) && !runtimeapi.InRuntime(pass.TypesInfo.Uses[id].Pkg().Path()) {
				return true
			}
		}
	}
	return false
}

// isOverridden reports whether another system embeds that of a method, and has its own method of that name.
func isOverridden(pass *rule.Pass, m frameMethod) bool {
	return slices.ContainsFunc(frameMethods(pass), func(outer frameMethod) bool {
		return outer.Name.Name == m.Name.Name && slices.ContainsFunc(runtimeapi.FieldsOf(outer.system.Type()), func(f *types.Var) bool {
			return f.Embedded() && runtimeapi.Is(f.Type(), pass.Pkg.Path(), m.system.Name())
		})
	})
}

// mayBeConverted reports whether a field may be filled from the like field of another struct:
//
//	type options struct{ world *World }
//	type Regrow struct{ world *World }
//	func NewRegrow(o options) Regrow { return Regrow(o) }
//
// That takes a conversion, unless one of the two structs has no name.
func mayBeConverted(pass *rule.Pass, field *types.Var) bool {
	for e, known := range pass.TypesInfo.Types {
		call, _ := e.(*ast.CallExpr)
		converts := call != nil && len(call.Args) == 1 && pass.TypesInfo.Types[call.Fun].IsType() && !pass.TypesInfo.Types[call.Args[0]].IsNil()
		_, generic := types.Unalias(known.Type).(*types.TypeParam)
		_, unnamed := types.Unalias(known.Type).(*types.Struct)
		fields := runtimeapi.FieldsOf(runtimeapi.Base(known.Type))
		alike := func(f *types.Var) bool { return f != field && f.Name() == field.Name() }
		if converts && (generic || slices.Contains(fields, field)) || unnamed && known.IsValue() && slices.ContainsFunc(fields, alike) {
			return true
		}
	}
	return false
}

func isCalledByLoop(decl ast.Decl, system *types.TypeName) bool {
	name := marker.Names(&ast.File{Decls: []ast.Decl{decl}})
	return slices.ContainsFunc([]string{"Update", "Draw", "Close"}, func(method string) bool { return slices.Contains(name, system.Name()+"."+method) })
}

// mayRun reports whether the game may call a method. A program's frames say so. Elsewhere it
// is enough that another package can make the system, or that some code outside the tests does.
func mayRun(pass *rule.Pass, m frameMethod) bool {
	key := typekey.Generic(m.system)
	if markedAs(pass, m.system) == nil && isOverridden(pass, m) {
		return false
	}
	if hasFrames(pass) && !marker.InTest(pass.Fset, m.system.Pos()) {
		return pass.Program().Runs(key, m.Name.Name == "Draw")
	}
	if m.system.Exported() && pass.Pkg.Name() != "main" {
		return true
	}
	return slices.ContainsFunc(pass.View().Own().Funcs, func(fn *ir.Func) bool {
		return fn.InTest() == marker.InTest(pass.Fset, m.system.Pos()) && slices.ContainsFunc(fn.Makes, func(t typekey.Key) bool { return t.Name() == key.Name() })
	})
}
