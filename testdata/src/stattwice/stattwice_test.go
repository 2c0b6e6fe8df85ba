package stattwice

import (
	"testing"

	"github.com/vixvet/vixvet/testdata/src/stattwice/preset"
)

func TestRefusal(t *testing.T) {
	if _, err := preset.Broken().Build(); err == nil {
		t.Fail()
	}
}
