package constructors

func NewElsewhere() *Elsewhere { return nil }
