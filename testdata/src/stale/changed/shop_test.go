package changed

//vixen:gamesystem
type probe struct{ system } // want `VXS0905: the generated code for probe is missing`

func newProbe() *probe { return nil }
