package model

import (
	"reflect"
	"slices"

	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// compute calls the real function, for each value that the arguments after the known ones may have.
func (m *tracer) compute(c *domain.Closure, args, known []value) value {
	if len(known) < len(args) {
		return m.Split(args[len(known)], func(v value) value { return m.compute(c, args, append(slices.Clip(known), v)) })
	}
	function, a := library.Real(c.Name), &arguments{tracer: m}
	var in []reflect.Value
	for i, v := range known {
		in = append(in, a.real(v, function.Type().In(i)))
	}
	if !a.unknown {
		call := function.Call
		if function.Type().IsVariadic() {
			call = function.CallSlice
		}
		if result := a.abstract(call(in)[0].Interface()); result != nil {
			return result
		}
	}
	m.format(known)
	// So that two tests of it agree, the result is a part of the one argument that is not known, unless either can change.
	if u, ok := known[0].(*domain.Unknown); ok && len(known) <= 2 && function.Type().In(0).Kind() != reflect.Slice && function.Type().Out(0).Kind() != reflect.Slice {
		if key, ok := domain.Key(known[len(known)-1]); ok || len(known) == 1 {
			return u.Part(string(c.Name) + " " + key)
		}
	}
	return m.derived(c, known)
}

// arguments turns values into Go's own, and notes if one is not known, or is a string that a build may set.
type arguments struct {
	*tracer
	unknown, soft bool
}

// real returns v as a value of type t. Of an interface it knows only plain strings and ints, since any other type may have a String method.
func (a *arguments) real(v value, t reflect.Type) reflect.Value {
	result, known := reflect.New(t).Elem(), false
	switch t.Kind() {
	case reflect.String:
		text, ok := domain.AsText(v)
		known, a.soft = ok, a.soft || text.Soft
		result.SetString(text.S)
	case reflect.Int:
		n, ok := domain.AsInt(v)
		known = ok
		result.SetInt(n)
	case reflect.Slice:
		items := a.AsList(v).Items
		known = a.AllFixed(items...)
		for _, it := range items {
			result = reflect.Append(result, a.real(a.Load(it.Cell), t.Elem()))
		}
	case reflect.Interface:
		if b, ok := v.(*domain.Box); ok && plainTypes[b.Type] != nil {
			return a.real(b.Value, plainTypes[b.Type])
		}
	}
	a.unknown = a.unknown || !known
	return result
}

var plainTypes = map[typekey.Key]reflect.Type{"string": reflect.TypeFor[string](), "int": reflect.TypeFor[int]()}

// abstract is the inverse of real. It returns nil for anything but a string that follows from a string which a build may set.
func (a *arguments) abstract(result any) value {
	if s, ok := result.(string); ok {
		return a.NewText(s, a.soft)
	}
	if a.soft {
		return nil
	}
	switch result := result.(type) {
	case bool:
		return domain.Bool(cond.Of(result))
	case int:
		return domain.Int(result)
	case float64:
		return domain.Float(result)
	case []string:
		if len(result) <= domain.MaxElements {
			return a.NewList(ir.ClassOf("[]string"), domain.Map(result, func(s string) value { return domain.Text{S: s} })...)
		}
	}
	return nil
}
