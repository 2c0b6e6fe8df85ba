package contract

import (
	"testing"

	"github.com/vixvet/vixvet/testdata/src/kit"
)

type nameless struct{}

func (nameless) DataContract() string { return "" }

func TestRefusal(*testing.T) { kit.Build(Kernel{}, Content{nameless{}, Twin{}}) }
