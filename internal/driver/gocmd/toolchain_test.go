package gocmd

import (
	"runtime"
	"strings"
	"testing"
)

func TestReadable(t *testing.T) {
	for _, v := range []string{runtime.Version(), Release(runtime.Version()) + ".99", "go1.21.0", "devel +abc", ""} {
		if err := Readable(v); err != nil {
			t.Errorf("Readable(%q) = %v", v, err)
		}
	}
	for _, v := range []string{"go1.99.0", "go1.99rc1", "go1.99.2 X:nodwarf5", "go1.99-devel_abc Mon Jan 4"} {
		if err := Readable(v); err == nil || !strings.HasSuffix(err.Error(), "rebuild vixvet with go1.99") {
			t.Errorf("Readable(%q) = %v", v, err)
		}
	}
}
