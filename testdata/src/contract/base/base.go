package base

const Prefix = "Game."

type Effect struct{}

func (*Effect) DataContract() string { return Prefix + "Effect" }

// Abstract is for embedding, by types that name themselves.
type Abstract struct{}

func (Abstract) DataContract() string { return "" }

type Named struct{ Abstract }

func (Named) DataContract() string { return "Named" }
