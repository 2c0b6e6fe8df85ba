package describe

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// service says where the service with the given key comes from, for a system that step builds.
//
// This goes further than VXS0906, for which any registration will do: one that
// is seen to come too late, or to go to another registry, does not count here.
func (b *frameBuilder) service(key typekey.Key, step interp.Step) Service {
	s := Service{Type: key.String()}
	if b.claims == nil {
		b.claims = map[typekey.Key][]int{}
		for i, c := range b.trace.Claims {
			b.claims[c.Key] = append(b.claims[c.Key], i)
		}
	}
	register := func(at string) {
		if !slices.Contains(s.Registered, at) {
			s.Registered = append(s.Registered, at)
		}
	}

	sites := b.services.Sites[key]
	certain, useless := false, ""
	for _, i := range b.claims[key] {
		c := b.trace.Claims[i]
		switch at := claimPlace(c, sites); {
		case i >= step.Claims:
			useless = "registered too late, at " + at
		case !step.Provider.MaySee(c.Registry):
			useless = "registered at " + at + ", but in another registry"
		default:
			register(at)
			certain = certain || step.When.Implies(c.When)
		}
	}
	seen := s.Registered != nil
	for _, site := range sites {
		name := symbol.Name(site.Node.Text)
		switch {
		case certain:
		case name == runtimeapi.Start || name == runtimeapi.Play:
			if step.Provider.MayBeHosts() {
				return Service{Type: s.Type, Registered: []string{"the host"}}
			}
			useless = "only a host's registry has it by itself"
		case !b.trace.Reached(site.Node):
			register(site.Place.String())
		}
	}

	switch {
	case certain:
	case seen:
		s.Note = program.Conditional
	case s.Registered != nil:
		s.Note = "unknown whether this loop gets it"
	case b.services.Open != "":
		s.Note = "unknown: " + b.services.Open
	default:
		s.Missing, s.Note = true, useless
		if near, ok := b.services.Near(key); ok && useless == "" && sites == nil {
			s.Note = near.Hint
		}
	}
	return s
}

// claimPlace returns the call at which a claim's key is given, which for a generic wrapper is not the innermost.
func claimPlace(c interp.Claim, sites []program.Site) string {
	for call := c.Call; call != nil; call = call.Parent {
		if slices.ContainsFunc(sites, func(site program.Site) bool { return site.Place == call.Place() }) {
			return call.Place().String()
		}
	}
	return placeOf(c.Call)
}
