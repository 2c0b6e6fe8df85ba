package program

import (
	"fmt"
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

// Services is all that a program may register.
type Services struct {
	Keys  []typekey.Key
	Sites map[typekey.Key][]Site // for the host's own, where the host starts

	// Open says why a service may be there all the same, or is empty.
	Open string

	program *Program
	shapes  map[typekey.Key]facts.Shape
}

// Services returns what the program may register, in any registry.
func (p *Program) Services() *Services {
	s := &Services{Sites: map[typekey.Key][]Site{}, program: p}
	add := func(key typekey.Key, site Site) {
		if s.Sites[key] == nil {
			s.Keys = append(s.Keys, key)
		}
		s.Sites[key] = append(s.Sites[key], site)
	}
	for _, site := range p.Sites(runtimeapi.Add, runtimeapi.AddValue, runtimeapi.Replace) {
		if site.Key.Known() {
			add(site.Key, site)
		} else {
			s.Open = fmt.Sprintf("the key registered at %s cannot be known", site.Place)
		}
	}
	for _, site := range p.Sites(runtimeapi.Start, runtimeapi.Play) {
		add(runtimeapi.LoopKey, site)
		add(runtimeapi.LoggerKey, site)
	}
	for _, site := range p.Sites(runtimeapi.Compose) {
		add(runtimeapi.LayoutKey, site)
	}
	if p.Reaches(runtimeapi.OwnProvider) {
		s.Open = "the program has a Provider of its own"
	}
	return s
}

// Missing returns those of needs that are certainly not registered, once each.
func (s *Services) Missing(needs []typekey.Key) []typekey.Key {
	var missing []typekey.Key
	for _, key := range needs {
		if s.Open == "" && key.Known() && s.Sites[key] == nil && !slices.Contains(missing, key) {
			missing = append(missing, key)
		}
	}
	return missing
}

// A Near is a registered key that was probably meant to be another.
type Near struct {
	Key        typekey.Key
	Site       Site
	Implements bool // the wanted key is an interface, and this is the only key that implements it
	Hint       string
}

// Near returns the near match of a key that is not registered.
func (s *Services) Near(want typekey.Key) (Near, bool) {
	implements := func(t, iface typekey.Key) bool { return iface.IsInterface() && s.shape(t).Implements(s.shape(iface)) }
	const static = "but the key is the static type"
	for i, kind := range []struct {
		matches func(typekey.Key) bool
		hint    string
	}{
		{func(k typekey.Key) bool { return implements(k, want) }, "%s is registered at %s and implements it, " + static + ": register it with service.Add[%[3]s]"},
		{func(k typekey.Key) bool { return k.Base() == want.Base() }, "%s is registered at %s, but a pointer and a value are different keys%.0[3]s"},
		{func(k typekey.Key) bool { return implements(want, k) }, "%s is registered at %s and %[3]s implements it, " + static + ": ask for %[1]s"},
		{func(k typekey.Key) bool { return k.Name() == want.Name() }, "%s is registered at %s, but that is a different type of the same name, from package %[4]s rather than %[5]s"},
	} {
		keys := slices.DeleteFunc(slices.Clone(s.Keys), func(k typekey.Key) bool { return !kind.matches(k) })
		if len(keys) > 0 {
			key, site := keys[0], s.Sites[keys[0]][0]
			keyPath, _ := key.Base().Origin()
			wantPath, _ := want.Base().Origin()
			hint := fmt.Sprintf(kind.hint, key, site.Place, want, keyPath, wantPath)
			return Near{Key: key, Site: site, Implements: i == 0 && len(keys) == 1, Hint: hint}, true
		}
	}
	if want == runtimeapi.LayoutKey {
		return Near{Hint: "App.Compose registers it"}, true
	}
	return Near{}, false
}

func (s *Services) shape(key typekey.Key) facts.Shape {
	if s.shapes == nil {
		s.shapes = map[typekey.Key]facts.Shape{}
		for _, r := range s.program.Records() {
			maps.Copy(s.shapes, r.Shapes)
		}
	}
	return s.shapes[key]
}

// Needs returns the services that a system added by a declaration must get.
func (p *Program) Needs(s interp.System) []typekey.Key {
	if declared := p.System(s.Type); s.Of && declared != nil && declared.Constructor != nil {
		return declared.Constructor.Needs
	}
	return s.Needs
}
