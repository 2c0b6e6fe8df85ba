package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type (
	Bank     struct{}
	Ledger   struct{}
	Interest struct{ kit.Idle }
	Audit    struct{ kit.Idle }
	Tax      struct{ kit.Idle }
	Economy  struct{}
	Declined struct{}
)

func (Economy) Name() string  { return "Economy" }
func (Declined) Name() string { return "Declined" }

func (Economy) Configure(b *gameplay.Builder) {
	b.System(frame.Update, frame.Make(newInterest)) // want `VXS0906: main.Interest needs \*main.Bank`
	b.System(frame.Update, frame.Make(func(p service.Provider) (*Audit, error) {
		service.Must[*gameplay.Layout](p)
		if _, ok := service.Get[*Ledger](p); ok {
			service.Must[*Bank](p)
		}
		own := service.Child(p)
		service.AddValue(own, 1)
		service.Must[int](own)
		return &Audit{}, nil
	}))
}

func newInterest(p service.Provider) (*Interest, error) {
	service.Must[*Bank](p)
	return &Interest{}, nil
}

func (Declined) Configure(b *gameplay.Builder) {
	b.System(frame.Update, frame.Make(func(p service.Provider) (*Tax, error) {
		service.Must[*Ledger](p)
		return &Tax{}, nil
	}))
}

func (Economy) OnInitialise(app *host.App) error {
	c, err := gameplay.NewConfig().Use(Economy{}).Build()
	if err != nil {
		return err
	}
	app.Compose(c)
	return nil
}

func main() { _, _ = host.Start(Economy{}) }
