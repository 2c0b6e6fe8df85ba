// The contribution that would register the service is never made.
package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Bank struct{}

//vixen:gamesystem
type Pay struct{ kit.Idle } // want `VXS0906: main.Pay needs \*main.Bank`

func NewPay(*Bank) *Pay { return &Pay{} }

type Banking struct{}

var _ host.Contribution = (*Banking)(nil)

func NewBanking() *Banking { return &Banking{} }

func (*Banking) Contribute(app *host.App) error {
	service.Add(app.Services, &Bank{})
	return nil
}

func main() { host.Play(nil) }
