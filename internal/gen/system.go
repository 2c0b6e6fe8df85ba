package gen

import (
	"go/ast"
	"slices"

	"github.com/vixvet/vixvet/internal/source/generated"
)

// A trail is the types that a question has passed through, which only code that
// embeds a pointer to itself, or does not compile, comes back to.
type trail []*ast.TypeSpec

// isSystem returns when the type has frame.System's method, its own or a promoted one.
func (s *syntax) isSystem(t typeDecl, via trail) condition {
	right, wrong := never, never
	for _, m := range s.updates[t.Name.Name] {
		switch {
		case m.in.test && !t.in.test:
		case s.isUpdate(m.in, m.FuncType):
			right = right.or(m.when)
		default:
			wrong = wrong.or(m.when)
		}
	}
	if right == always {
		return always
	}
	return right.or(wrong.not().and(s.inherits(t, via)))
}

// inherits returns when the type gets the method from what it is defined as.
func (s *syntax) inherits(t typeDecl, via trail) condition {
	if slices.Contains(via, t.TypeSpec) {
		return never
	}
	via = append(via, t.TypeSpec)
	return s.whenever(t.in, t.Type, func(m meaning) condition {
		switch x := m.expr.(type) {
		case *ast.StructType:
			return s.embeds(m.in, x.Fields, via)
		case *ast.InterfaceType:
			for _, method := range x.Methods.List {
				if fn, ok := method.Type.(*ast.FuncType); ok && method.Names[0].Name == "Update" && s.isUpdate(m.in, fn) {
					return always
				}
			}
			return s.embeds(m.in, x.Methods, via)
		}
		return s.ask(m, s.inherits, via)
	})
}

// embeds returns when one of the members is an embedded system.
func (s *syntax) embeds(src *source, members *ast.FieldList, via trail) condition {
	when := never
	for _, member := range members.List {
		if member.Names == nil && when != always {
			when = when.or(s.whenever(src, member.Type, func(m meaning) condition { return s.ask(m, s.isSystem, via) }))
		}
	}
	return when
}

// whenever returns when something holds of what expr means.
func (s *syntax) whenever(src *source, expr ast.Expr, holds func(meaning) condition) condition {
	when := never
	for _, m := range s.meanings(src, expr) {
		when = when.or(m.when.and(holds(m)))
	}
	return when
}

// ask puts a question to each declaration of the type that m names.
func (s *syntax) ask(m meaning, question func(typeDecl, trail) condition, via trail) condition {
	if s.foreign(m) {
		return always
	}
	when := never
	for _, t := range s.types[m.local()] {
		when = when.or(t.in.when.and(question(t, via)))
	}
	return when
}

func (s *syntax) isUpdate(src *source, fn *ast.FuncType) bool {
	params, results := generated.FieldTypes(fn.Params), generated.FieldTypes(fn.Results)
	return fn.TypeParams == nil && len(params) == 1 && len(results) == 1 && s.isError(src, results[0]) &&
		slices.ContainsFunc(s.meanings(src, params[0]), func(m meaning) bool { return m.stars == 0 && s.foreign(m) })
}

func (s *syntax) isInterface(t typeDecl, via trail) bool {
	return !slices.Contains(via, t.TypeSpec) && slices.ContainsFunc(s.meanings(t.in, t.Type), func(m meaning) bool {
		_, literal := m.expr.(*ast.InterfaceType)
		return literal || slices.ContainsFunc(s.types[m.local()], func(u typeDecl) bool { return s.isInterface(u, append(via, t.TypeSpec)) })
	})
}
