package declaration

import (
	"testing"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type refused struct{}

func (refused) Name() string                  { return "refused" }
func (refused) Configure(b *gameplay.Builder) { b.Tag("a b") }

func TestRefusal(*testing.T) { kit.Build(refused{}, Configured{Health: -1}) }
