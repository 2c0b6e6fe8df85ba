// Package typeof holds the reflection that the runtime's packages share.
package typeof

import "reflect"

// Named returns T for both T and *T, and nil for nil.
func Named(t reflect.Type) reflect.Type {
	if t != nil && t.Kind() == reflect.Pointer && t.Name() == "" {
		return t.Elem()
	}
	return t
}

// Value returns the [Named] type of v.
func Value(v any) reflect.Type { return Named(reflect.TypeOf(v)) }

// IsNil reports whether v is nil, or holds a nil of any type.
func IsNil(v any) bool {
	switch value := reflect.ValueOf(v); value.Kind() {
	case reflect.Map, reflect.Slice, reflect.Chan, reflect.UnsafePointer:
		return value.IsNil()
	}
	return IsUnusable(v)
}

// IsUnusable reports whether v is nil, a nil pointer or a nil function. Unlike
// those, a nil map or slice is an ordinary receiver of methods.
func IsUnusable(v any) bool {
	switch value := reflect.ValueOf(v); value.Kind() {
	case reflect.Pointer, reflect.Func:
		return value.IsNil()
	}
	return v == nil
}
