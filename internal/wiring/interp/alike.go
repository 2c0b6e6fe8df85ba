package interp

import "slices"

// SameSystem reports whether two steps are seen to build the same: by one constructor
// from the same services, or systems that are alike in every field.
func SameSystem(a, b *Step) bool {
	return a.System.Of && b.System.Of && slices.EqualFunc(a.Needs, b.Needs, func(a, b *Risk) bool {
		return slices.EqualFunc(a.Claims, b.Claims, func(a, b *Claim) bool { return a == b || a.Host && b.Host })
	}) || alike(a.built, b.built, maxAlike)
}

// SameModule reports whether two uses are of modules that are alike in every field, be one of them a pointer.
func SameModule(a, b *Module) bool {
	held := func(module *Module) value {
		v := module.used.(*box).value
		if p, ok := v.(pointer); ok && p.to.names == nil && p.to.version == 0 {
			return p.to.writes[0].value
		}
		return v
	}
	return alike(held(a), held(b), maxAlike)
}

// maxAlike is how deeply values are compared.
const maxAlike = 8

// alike compares values by their first content, and pointers by identity or by that.
func alike(a, b value, depth int) bool {
	if a == nil || b == nil || depth == 0 {
		return false
	}
	aKey, aKnown := keyOf(a)
	if bKey, bKnown := keyOf(b); a == b || aKnown && bKnown && aKey == bKey {
		return true
	}
	switch a := a.(type) {
	case pointer:
		b, ok := b.(pointer)
		return ok && alikeCells(a.to, b.to, depth-1)
	case *box:
		b, ok := b.(*box)
		return ok && a.typ == b.typ && alike(a.value, b.value, depth-1)
	case *record:
		b, ok := b.(*record)
		return ok && a.rest == nil && b.rest == nil && slices.EqualFunc(a.fields, b.fields, func(a, b member) bool {
			return a.name == b.name && alike(a.value, b.value, depth-1)
		})
	case *list:
		b, ok := b.(*list)
		return ok && slices.EqualFunc(a.items, b.items, func(a, b item) bool { return a.when == b.when && alikeCells(a.cell, b.cell, depth-1) })
	}
	return false
}

func alikeCells(a, b *cell, depth int) bool {
	if a == b {
		return true
	}
	changed := func(c *cell) []string {
		return slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return c.fields[name].version == 0 })
	}
	newest := func(c *cell) value {
		for _, w := range slices.Backward(c.writes) {
			if !w.alien {
				return w.value
			}
		}
		return nil
	}
	return a.id != 0 && b.id != 0 && alike(newest(a), newest(b), depth) && slices.Equal(changed(a), changed(b)) &&
		!slices.ContainsFunc(changed(a), func(name string) bool { return !alikeCells(a.fields[name], b.fields[name], depth-1) })
}
