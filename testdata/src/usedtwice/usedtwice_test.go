package usedtwice

import (
	"testing"

	"github.com/vixvet/vixvet/testdata/src/usedtwice/mods"
	"github.com/vixvet/vixvet/testdata/src/usedtwice/preset"
)

func TestRefusal(*testing.T) { preset.Standard().Use(mods.Items{}).Build() }
