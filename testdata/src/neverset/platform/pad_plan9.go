package platform

func NewPad() *Pad { return &Pad{func() {}} }
