package gen

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

func TestConstraintAndName(t *testing.T) {
	for _, test := range []struct{ name, src, constraint, output string }{
		{"a.go", "package p", "", "systems.vixvet.go"},
		{"linux.go", "package p", "", "systems.vixvet.go"},
		{"a_unix.go", "package p", "", "systems.vixvet.go"},
		{"a_linux_b.go", "package p", "", "systems.vixvet.go"},
		{"a.b_linux.go", "package p", "", "systems.vixvet.go"},
		{"a_test.go", "package p", "", "systems.vixvet_test.go"},
		{"a_test.go", "package p_test", "", "external.vixvet_test.go"},
		{"a_windows.go", "package p", "windows", "systems-windows.vixvet.go"},
		{"a_amd64_linux.go", "package p", "linux", "systems-linux.vixvet.go"},
		{"a_js_wasm_test.go", "package p", "js && wasm", "systems-js-and-wasm.vixvet_test.go"},
		{"a.go", "package p; import \"C\"", "cgo", "systems-cgo.vixvet.go"},
		{"a.go", "//go:build !debug\r\n\r\npackage p", "!debug", "systems-not-debug.vixvet.go"},
		{"a.go", "// +build a\n// +build b\n\npackage p", "a && b", "systems-a-and-b.vixvet.go"},
		{"a.go", "package p\n//go:build late", "", "systems.vixvet.go"},
		{"a.go", "//go:build debug || !debug\n\npackage p", "", "systems.vixvet.go"},
		{"a_linux.go", "//go:build unix && !windows && linux\n\npackage p", "linux", "systems-linux.vixvet.go"},
		{"a_android.go", "//go:build linux\n\npackage p", "android", "systems-android.vixvet.go"},
		{"a_linux.go", "//go:build !android\n\npackage p", "!android && linux", "systems-not-android-and-linux.vixvet.go"},
		{"a.go", "//go:build my_windows\n\npackage p", "my_windows", "systems-my-windows-HASH.vixvet.go"},
		{"a_linux.go", "//go:build b || go1.27\n\npackage p", "(b || go1.27) && linux", "systems-b-or-go1-27-and-linux-HASH.vixvet.go"},
		{"a_linux.go", "//go:build windows\n\npackage p", "", ""},
		{"a_arm64.go", "//go:build amd64\n\npackage p", "", ""},
		{"a_windows.go", "//go:build unix\n\npackage p", "", ""},
		{"a.go", "//go:build ignore\n\npackage p", "", ""},
		{"a.go", "\ufeff//go:build ignore\n\npackage p", "", ""},
		{"a.go", "// +build ignore\n\npackage p", "", ""},
		{"a.go", "// +build ignore\npackage p", "", "systems.vixvet.go"},
		{"a.go", "/* Licence. */\n\n// +build ignore\n\npackage p", "", "systems.vixvet.go"},
		{"a_linux.go", "package documentation", "", ""},
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", test.src, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		constraint, output := "", ""
		if src := newSource(test.name, file, true); src.when.possible() {
			constraint = src.when.line()
			output = destination{file.Name.Name, constraint, src.test}.filename()
		}
		if at := strings.Index(test.output, "HASH"); at >= 0 && len(output) > at+6 {
			output = output[:at] + "HASH" + output[at+6:]
		}
		if constraint != test.constraint || output != test.output {
			t.Errorf("%s with %q goes to %q under %q, want %q under %q", test.name, test.src, output, constraint, test.output, test.constraint)
		}
	}
}
