package constructors

func NewHelpedForTest() *Helped { return nil }

//vixen:gamesystem
type probe struct{ system }

func newProbe(*Helped) *probe { return nil }
