package fix

import (
	"github.com/vixvet/vixvet/runtime/host"
	. "github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func dotted(app *host.App) {
	app.Loop.Add(NewRestock()) // want `VXS0901`
}
