// Package runtimeapi names the parts of the runtime that the analysis gives a meaning to.
package runtimeapi

import (
	"go/types"
	"strings"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

const root = "github.com/vixvet/vixvet/runtime/"

// The runtime's packages.
const (
	Service  = root + "service"
	Frame    = root + "frame"
	Gameplay = root + "gameplay"
	Host     = root + "host"
)

// The runtime's functions and methods.
const (
	Add      symbol.Name = Service + " Add"
	AddValue symbol.Name = Service + " AddValue"
	Replace  symbol.Name = Service + " Replace"
	Get      symbol.Name = Service + " Get"
	Must     symbol.Name = Service + " Must"
	Child    symbol.Name = Service + " Child"

	// OwnProvider is no function. It stands where something other than a
	// registry becomes a service.Provider.
	OwnProvider symbol.Name = Service + " Provider"

	NewLoop         symbol.Name = Frame + " NewLoop"
	Func            symbol.Name = Frame + " Func"
	Of              symbol.Name = Frame + " Of"
	Declared        symbol.Name = Frame + " Declared"
	Make            symbol.Name = Frame + " Make"
	Create          symbol.Name = Frame + " Declaration.Create"
	LoopAdd         symbol.Name = Frame + " Loop.Add"
	AddDeclared     symbol.Name = Frame + " Loop.AddDeclared"
	AddDeclaredFunc symbol.Name = Frame + " Loop.AddDeclaredFunc"
	AddEach         symbol.Name = Frame + " Loop.AddEach"
	LoopFrame       symbol.Name = Frame + " Loop.Frame"
	Simulate        symbol.Name = Frame + " Loop.Simulate"
	Draw            symbol.Name = Frame + " Loop.Draw"
	LoopClose       symbol.Name = Frame + " Loop.Close"

	NewConfig       symbol.Name = Gameplay + " NewConfig"
	Min             symbol.Name = Gameplay + " Min"
	Max             symbol.Name = Gameplay + " Max"
	Use             symbol.Name = Gameplay + " Config.Use"
	Build           symbol.Name = Gameplay + " Config.Build"
	DependsOn       symbol.Name = Gameplay + " Builder.DependsOn"
	Attribute       symbol.Name = Gameplay + " Builder.Attribute"
	Tag             symbol.Name = Gameplay + " Builder.Tag"
	Definition      symbol.Name = Gameplay + " Builder.Definition"
	System          symbol.Name = Gameplay + " Builder.System"
	AddSystems      symbol.Name = Gameplay + " Composition.AddSystems"
	LookupAttribute symbol.Name = Gameplay + " Layout.Attribute"
	LookupTag       symbol.Name = Gameplay + " TagTable.Tag"
	LookupRange     symbol.Name = Gameplay + " TagTable.Range"

	Start       symbol.Name = Host + " Start"
	Play        symbol.Name = Host + " Play"
	Only        symbol.Name = Host + " Only"
	Logger      symbol.Name = Host + " Logger"
	LoopOptions symbol.Name = Host + " LoopOptions"
	Compose     symbol.Name = Host + " App.Compose"
	Run         symbol.Name = Host + " App.Run"
	AppClose    symbol.Name = Host + " App.Close"
)

// The keys of the services that the host itself registers.
var (
	LoopKey   = typekey.Named(Frame, "frame", "Loop").Pointer()
	LoggerKey = typekey.Named("log/slog", "slog", "Logger").Pointer()
	LayoutKey = typekey.Named(Gameplay, "gameplay", "Layout").Pointer()
)

// InRuntime reports whether path is that of a package of the runtime.
func InRuntime(path string) bool { return strings.HasPrefix(path, root) }

// NameOf returns the name of a package-level variable, a function, or a method of a named type.
func NameOf(obj types.Object) symbol.Name {
	if obj.Pkg() == nil {
		return ""
	}
	member := obj.Name()
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		recv := NamedOf(fn.Signature().Recv().Type())
		if recv == nil {
			return ""
		}
		member = recv.Obj().Name() + "." + member
	}
	return symbol.Of(obj.Pkg().Path(), member)
}

// Base returns T for both T and *T, free of aliases.
func Base(t types.Type) types.Type {
	if ptr, ok := types.Unalias(t).(*types.Pointer); ok {
		t = ptr.Elem()
	}
	return types.Unalias(t)
}

// NamedOf returns the [Base] of t, or nil if that is not a named type.
func NamedOf(t types.Type) *types.Named {
	named, _ := Base(t).(*types.Named)
	return named
}

// Is reports whether t is the named type path.name or a pointer to it.
func Is(t types.Type, path, name string) bool {
	named := NamedOf(t)
	return named != nil && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

// IsSystem reports whether T or *T is a frame.System, where t is either.
func IsSystem(t types.Type) bool { return takes(t, "Update", Frame, "Tick") }

// Draws reports whether t itself is a frame.Drawer.
func Draws(t types.Type) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, false, nil, "Draw")
	fn, ok := obj.(*types.Func)
	return ok && takesOnly(fn.Signature(), typekey.Named(Frame, "frame", "Tick"))
}

// takesOnly matches func(param) error.
func takesOnly(sig *types.Signature, param typekey.Key) bool {
	return sig.Params().Len() == 1 && typekey.Of(sig.Params().At(0).Type()) == param &&
		sig.Results().Len() == 1 && IsError(sig.Results().At(0).Type())
}

// IsModule reports whether T or *T has a gameplay.Module's Configure method.
func IsModule(t types.Type) bool { return takes(t, "Configure", Gameplay, "Builder") }

// Boots reports whether T or *T is a host.Game or a host.Contribution.
func Boots(t types.Type) bool {
	return takes(t, "OnInitialise", Host, "App") || takes(t, "Contribute", Host, "App")
}

// IsBootMethod reports whether fn makes its receiver a host.Game or a host.Contribution.
func IsBootMethod(fn *types.Func) bool {
	sig := fn.Signature()
	return (fn.Name() == "OnInitialise" || fn.Name() == "Contribute") && sig.Recv() != nil &&
		takesOnly(sig, typekey.Named(Host, "host", "App").Pointer())
}

// IsDefinition reports whether T or *T is a gameplay.Definition.
func IsDefinition(t types.Type) bool {
	sig := method(t, "DataContract")
	return sig != nil && sig.Params().Len() == 0 && sig.Results().Len() == 1 &&
		types.Identical(sig.Results().At(0).Type(), types.Typ[types.String])
}

// IsError reports whether t is the type error.
func IsError(t types.Type) bool {
	return t != nil && types.Identical(t, types.Universe.Lookup("error").Type())
}

func takes(t types.Type, methodName, path, name string) bool {
	sig := method(t, methodName)
	return sig != nil && sig.Params().Len() == 1 && Is(sig.Params().At(0).Type(), path, name)
}

func method(t types.Type, name string) *types.Signature {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if fn, ok := obj.(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}
