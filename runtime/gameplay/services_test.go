package gameplay_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
)

// zeal comes after custom by name.
type zeal custom

func (zeal) Name() string                    { return "Zeal" }
func (z zeal) Configure(b *gameplay.Builder) { z(b) }

func TestAddServicesGoesDependenciesFirstAndStopsAtAnError(t *testing.T) {
	var called []string
	register := func(name string, err error) func(*service.Registry) error {
		return func(*service.Registry) error { called = append(called, name); return err }
	}
	c := build(t,
		custom(func(b *gameplay.Builder) {
			b.DependsOn(zeal(nil)).Services(register("custom", io.EOF)).Services(register("too late", nil))
		}),
		zeal(func(b *gameplay.Builder) { b.Services(register("one", nil)).Services(register("two", nil)) }),
	)
	err := c.AddServices(new(service.Registry))
	if !slices.Equal(called, []string{"one", "two", "custom"}) || !errors.Is(err, io.EOF) || !strings.Contains(err.Error(), "module Custom") {
		t.Errorf("called %q, and got %v", called, err)
	}
}

func TestNilsAmongServices(t *testing.T) {
	_, buildErr := gameplay.NewConfig().Use(custom(func(b *gameplay.Builder) { b.Services(nil) })).Build()
	for want, err := range map[string]error{"is given a nil function": buildErr, "the registry is nil": build(t).AddServices(nil)} {
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "services_test.go:") {
			t.Errorf("got %v, want %q and the place", err, want)
		}
	}
}
