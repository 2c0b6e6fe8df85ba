// Package dependency leaves out modules that others depend on.
package dependency

import (
	"os"
	"slices"
	"sync"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/dependency/mods"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

const withKernel = false

func missing(trading bool) {
	kit.Build(mods.Items{})                                                  // want `VXS0953: .*Items.*Kernel.*mods.go:\d+`
	kit.Build(mods.Items{}, mods.Modded{})                                   // want `VXS0953: .*Items.*Kernel`
	kit.Build(mods.Auction{}, mods.Kernel{})                                 // want `VXS0953: .*Auction.*Inventory`
	kit.Build(mods.Plugin{Base: mods.Items{}})                               // want `VXS0953: .*Plugin.*Items`
	kit.Build(mods.Inventory{})                                              // want `VXS0953: .*Inventory.*Items`
	kit.Build(mods.Kernel{}, mods.Items{}, mods.Inventory{Trading: trading}) // want `VXS0953: .*Inventory.*Auction`
	kit.Build(mods.Kernel{}, mods.Items{}, &mods.Inventory{Trading: true})   // want `VXS0953: .*Inventory.*Auction`
}

func shared() {
	kit.Build(mods.Items{}, mods.Plugin{Base: mods.Kernel{}}) // want `VXS0953: .*Items.*Kernel.*the same goes for Plugin`
}

func turnedOff() {
	c := gameplay.NewConfig()
	c.Use(mods.Items{}) // want `VXS0953`
	if withKernel {
		c.Use(mods.Kernel{})
	}
	c.Build()
	c.Use(mods.Kernel{})
}

func present(base gameplay.Module) {
	kit.Build(mods.Items{}, &mods.Kernel{})
	kit.Build(mods.Auction{}, mods.Inventory{Trading: true}, mods.Items{}, mods.Kernel{})
	kit.Build(mods.Plugin{Base: base})
	kit.Build(mods.Items{}, base)
}

func partial() *gameplay.Config { return gameplay.NewConfig().Use(mods.Items{}) }

func completed()               { partial().Use(mods.Kernel{}).Build() }
func given(c *gameplay.Config) { c.Use(mods.Items{}).Build() }

func perhaps(on bool) {
	c := partial()
	if on {
		c.Use(mods.Kernel{})
	}
	c.Build()
}

func hook(extend func(*gameplay.Config)) {
	c := partial()
	extend(c)
	c.Build()
}

func byName() {
	known := map[string]gameplay.Module{"kernel": mods.Kernel{}}
	c := partial()
	for _, name := range os.Args {
		c.Use(known[name])
	}
	c.Build()
}

func concurrently() {
	c := partial()
	var wg sync.WaitGroup
	wg.Go(func() { c.Use(mods.Kernel{}) })
	wg.Wait()
	c.Build()
}

func sequence() {
	c := partial()
	for m := range func(yield func(gameplay.Module) bool) { yield(mods.Kernel{}) } {
		c.Use(m)
	}
	c.Build()
}

func copied() {
	modules := make([]gameplay.Module, 2)
	modules[0] = mods.Items{}
	copy(modules[1:], []gameplay.Module{mods.Kernel{}})
	kit.Build(modules...)
	kit.Build(slices.Insert([]gameplay.Module{mods.Items{}}, 0, gameplay.Module(mods.Kernel{}))...)
}

func deferred() {
	c := partial()
	defer c.Build()
	c.Use(mods.Kernel{})
}

func laterRound() {
	c := partial()
	for _, arg := range os.Args {
		if arg == "build" {
			c.Build()
		} else {
			c.Use(mods.Kernel{})
		}
	}
}

func afterFailure() {
	c := partial()
	func() error {
		if _, err := os.Stat("kernel.so"); err != nil {
			c.Use(mods.Kernel{})
			return err
		}
		return nil
	}()
	c.Build()
}

func valueCopy() {
	base := *gameplay.NewConfig().Use(mods.Kernel{})
	base.Use(mods.Items{}).Build()
}

func suppressed() {
	//lint:ignore VXS0953 shows the refusal
	partial().Build()
}

func oneSuppressed() {
	c := gameplay.NewConfig().Use(mods.Items{}) // want `VXS0953: .*drop Items \(see`
	//lint:ignore VXS0953 it is on its way out
	c.Use(mods.Plugin{Base: mods.Kernel{}})
	c.Build()
}
