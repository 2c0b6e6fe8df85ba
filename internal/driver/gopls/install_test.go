package gopls

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/internal/driver/gocmd"
)

func TestRelease(t *testing.T) {
	for goVersion, want := range map[string]string{
		"go1.26.8": "v0.23.0", "go1.27rc1": "v0.24.0", "go1.27.3 X:nodwarf5": "v0.24.0", "go1.28.0": "v0.24.0",
	} {
		if got := release(goVersion); got != want {
			t.Errorf("release(%q) = %s, want %s", goVersion, got, want)
		}
	}
}

func TestDestination(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, tt := range []struct {
		out  string
		tc   gocmd.Toolchain
		want string
	}{
		{"", gocmd.Toolchain{Bin: dir, Path: "other"}, "gopls-vixvet"},
		{"", gocmd.Toolchain{Path: dir + string(filepath.ListSeparator) + "other"}, "bin/gopls-vixvet"},
		{".", gocmd.Toolchain{}, "gopls-vixvet"},
		{"new/", gocmd.Toolchain{}, "new/gopls-vixvet"},
		{"gopls", gocmd.Toolchain{}, "gopls"},
	} {
		got, err := destination(tt.out, tt.tc)
		if want := filepath.Join(dir, tt.want); err != nil || strings.TrimSuffix(got, ".exe") != want {
			t.Errorf("destination(%q, %+v) = %q, %v; want %q", tt.out, tt.tc, got, err, want)
		}
	}
	if got, err := destination("", gocmd.Toolchain{}); err == nil {
		t.Errorf("with nowhere to install, got %q", got)
	}
}
