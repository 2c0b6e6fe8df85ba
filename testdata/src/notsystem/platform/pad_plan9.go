package platform

// Pad is declared again here, so its method and constructor are no obstacle to a fix.
type Pad struct{}

func NewPad() *Pad { return nil }

func (*Pad) Update() {}
