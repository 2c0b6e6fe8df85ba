package edit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/importpath"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// ConstructorName returns the usual name of a type's constructor.
func ConstructorName(typeName string) string {
	if token.IsExported(typeName) {
		return "New" + typeName
	}
	initial, size := utf8.DecodeRuneInString(typeName)
	return "new" + string(unicode.ToUpper(initial)) + typeName[size:]
}

// Constructor returns edits that give m a constructor, which takes those of its
// fields that look like services. It returns nil if the name is taken.
func (w *Writer) Constructor(m *marker.Marked) []analysis.TextEdit {
	typeName := m.Name.Name()
	name := ConstructorName(typeName)
	if !w.complete(m) || w.taken(m.File, name, typeName) || marker.RankOf(name, typeName) == marker.Unranked {
		return nil
	}
	params, values := w.services(m)
	body := fmt.Sprintf("return &%s{%s}", typeName, strings.Join(values, ", "))
	switch m.Name.Type().Underlying().(type) {
	case *types.Struct, *types.Map, *types.Slice, *types.Array:
	default:
		local := fresh("s", []string{typeName})
		body = fmt.Sprintf("var %s %s\n\treturn &%[1]s", local, typeName)
	}
	return []analysis.TextEdit{w.after(m.File, typeEnd(m), fmt.Sprintf(
		"\n\n// %s returns a new %s.\nfunc %[1]s(%[3]s) *%[2]s {\n\t%[4]s\n}", name, typeName, strings.Join(params, ", "), body))}
}

// services returns the constructor's parameters and the literal's elements.
func (w *Writer) services(m *marker.Marked) (params, values []string) {
	syntax, ok := m.Spec.Type.(*ast.StructType)
	if !ok {
		return nil, nil
	}
	var (
		fields = slices.Collect(m.Name.Type().Underlying().(*types.Struct).Fields())
		names  = []string{m.Name.Name()}
		keys   = []types.Type{types.NewPointer(m.Name.Type())} // a system is no service to itself
	)
	for _, f := range syntax.Fields.List {
		for _, field := range fields {
			if field.Pos() < f.Pos() || field.Pos() >= f.End() || !isService(field) ||
				slices.ContainsFunc(keys, func(key types.Type) bool { return types.Identical(key, field.Type()) }) {
				continue
			}
			name := fresh(unexport(field.Name()), names)
			names, keys = append(names, name), append(keys, field.Type())
			text := w.Source(m.File)[f.Type.Pos()-m.File.FileStart : f.Type.End()-m.File.FileStart]
			params = append(params, name+" "+strings.ReplaceAll(string(text), "\r", ""))
			values = append(values, field.Name()+": "+name)
		}
	}
	return params, values
}

// isService guesses whether a field is handed to its system, as against being
// its own state. In doubt it is: a service that nothing registers is reported,
// a field that nothing sets is not.
func isService(field *types.Var) bool {
	if field.Name() == "_" {
		return false
	}
	switch t := types.Unalias(field.Type()).(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return !t.Empty()
	case *types.Pointer:
		_, named := types.Unalias(t.Elem()).(*types.Named)
		return named
	case *types.Named:
		pkg := t.Obj().Pkg()
		return pkg != nil && (types.IsInterface(t) ||
			!field.Embedded() && pkg.Path() != runtimeapi.Frame && !importpath.Standard(pkg.Path()) && !holdsLock(t))
	}
	return false
}

// holdsLock reports whether go vet would object to passing t by value.
func holdsLock(t types.Type) bool {
	if lock, _, _ := types.LookupFieldOrMethod(types.NewPointer(t), false, nil, "Lock"); lock != nil {
		return true
	}
	s, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return holdsLock(f.Type()) })
}

// unexport turns World into world, DB into db and HTTPClient into httpClient.
func unexport(name string) string {
	runes := []rune(name)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		if i == 0 || i+1 == len(runes) || !unicode.IsLower(runes[i+1]) {
			runes[i] = unicode.ToLower(runes[i])
		}
	}
	return string(runes)
}

func fresh(name string, taken []string) string {
	for token.IsKeyword(name) || slices.Contains(taken, name) {
		name += "_"
	}
	return name
}
