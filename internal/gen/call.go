package gen

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"
)

// A call is all that a system's generated code depends on.
type call struct {
	system, constructor string
	listed              bool // marked //vixen:system
	pointer, fails      bool // whether the constructor returns *T, and an error too

	// needs has the parameters' types, with quoted import paths for qualifiers:
	// *"game/ecs".World. If one cannot be spelled, all are "" and left to inference.
	needs    []string
	variadic bool // matters only to inference
}

// declareListed is the function of package frame that declares a listed system.
const declareListed = "DeclareListed"

func (c call) inferred() bool { return len(c.needs) > 0 && c.needs[0] == "" }

func newCall(system string, listed bool, fn *ast.FuncDecl, pointer bool, file *ast.File, info *types.Info) call {
	params, variadic := needed(fn.Type)
	c := call{system: system, listed: listed, constructor: fn.Name.Name, pointer: pointer, fails: fn.Type.Results.NumFields() == 2}
	c.needs = spellAll(params, file, info)
	c.variadic = variadic && c.inferred()
	return c
}

// needed returns the types of a function's parameters, without a variadic tail.
func needed(fn *ast.FuncType) (params []ast.Expr, variadic bool) {
	params = fieldTypes(fn.Params)
	if n := len(params); n > 0 {
		if _, variadic = params[n-1].(*ast.Ellipsis); variadic {
			params = params[:n-1]
		}
	}
	return params, variadic
}

func declarationOf(fn *types.Func, file *ast.File) *ast.FuncDecl {
	if file.FileStart <= fn.Pos() && fn.Pos() < file.FileEnd {
		for _, d := range file.Decls {
			if d, ok := d.(*ast.FuncDecl); ok && d.Name.Pos() == fn.Pos() && d.Name.Name == fn.Name() {
				return d
			}
		}
	}
	return nil
}

func returnsPointer(fn *types.Func) bool {
	_, ok := types.Unalias(fn.Signature().Results().At(0).Type()).(*types.Pointer)
	return ok
}

// A speller writes a type as the user did, so that an alias stays an alias and
// an excluded file gives the same text as a compiled one. It gives up on what
// the syntax does not place (a dot import, a package that is not named after
// its path), and on what would not mean the same in another file (C's types) or
// is not worth it (literals of structs and interfaces, computed lengths).
type speller struct {
	file   *ast.File
	info   *types.Info // may be nil, or know nothing of file
	failed bool
}

func spellAll(exprs []ast.Expr, file *ast.File, info *types.Info) []string {
	s := &speller{file: file, info: info}
	spelled := s.list(exprs)
	if s.failed {
		clear(spelled)
	}
	return spelled
}

func (s *speller) list(exprs []ast.Expr) []string {
	spelled := make([]string, len(exprs))
	for i, expr := range exprs {
		spelled[i] = s.spell(expr)
	}
	return spelled
}

func (s *speller) join(exprs []ast.Expr) string { return strings.Join(s.list(exprs), ", ") }

func (s *speller) spell(expr ast.Expr) string {
	switch x := expr.(type) {
	case nil: // a slice's length
		return ""
	case *ast.Ident:
		if !dotImported(s.file, x.Name) && !strings.HasPrefix(x.Name, "_C") { // cgo turns C.int into _Ctype_int
			return x.Name
		}
	case *ast.SelectorExpr:
		if path := s.path(x.X); path != "" && path != "C" {
			return strconv.Quote(path) + "." + x.Sel.Name
		}
	case *ast.BasicLit:
		if _, err := strconv.Atoi(x.Value); err == nil {
			return x.Value
		}
	case *ast.ParenExpr:
		if _, ok := ast.Unparen(x).(*ast.ChanType); !ok {
			return s.spell(x.X)
		}
	case *ast.StarExpr:
		return "*" + s.spell(x.X)
	case *ast.Ellipsis:
		return "..." + s.spell(x.Elt)
	case *ast.ArrayType:
		return "[" + s.spell(x.Len) + "]" + s.spell(x.Elt)
	case *ast.MapType:
		return "map[" + s.spell(x.Key) + "]" + s.spell(x.Value)
	case *ast.ChanType:
		return [...]string{ast.SEND: "chan<- ", ast.RECV: "<-chan ", ast.SEND | ast.RECV: "chan "}[x.Dir] + s.spell(x.Value)
	case *ast.IndexExpr:
		return s.spell(x.X) + "[" + s.spell(x.Index) + "]"
	case *ast.IndexListExpr:
		return s.spell(x.X) + "[" + s.join(x.Indices) + "]"
	case *ast.FuncType:
		results := s.join(fieldTypes(x.Results))
		if x.Results.NumFields() > 1 {
			results = "(" + results + ")"
		}
		return strings.TrimSpace("func(" + s.join(fieldTypes(x.Params)) + ") " + results)
	case *ast.StructType:
		if x.Fields.NumFields() == 0 {
			return "struct{}"
		}
	case *ast.InterfaceType:
		if x.Methods.NumFields() == 0 {
			return "interface{}"
		}
	}
	s.failed = true
	return ""
}

// path returns the import path that a qualifier stands for, or "".
func (s *speller) path(qualifier ast.Expr) string {
	id, ok := qualifier.(*ast.Ident)
	if !ok {
		return ""
	}
	path := imported(s.file, id.Name)
	if s.info != nil && s.info.Uses[id] != nil {
		// Two packages may each be named after the other's path.
		if pkg, ok := s.info.Uses[id].(*types.PkgName); !ok || !strings.HasSuffix(pkg.Imported().Path(), path) {
			return ""
		}
	}
	return path
}
