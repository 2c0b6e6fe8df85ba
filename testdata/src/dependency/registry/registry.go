package registry

import "github.com/vixvet/vixvet/runtime/gameplay"

var modules []gameplay.Module

func Register(m gameplay.Module) { modules = append(modules, m) }
func All() []gameplay.Module     { return modules }

var Defaults []gameplay.Module

var Extend = func(*gameplay.Config) {}
