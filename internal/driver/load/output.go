package load

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/marker"
)

func isOutput(name string, data []byte) bool {
	return marker.IsGenerated(name) && marker.HasHeader(data)
}

// emptied returns what stands in for a file that the generator wrote.
func emptied(pkg string) []byte {
	return fmt.Appendf(nil, "%s\n\npackage %s\n", marker.Header, pkg)
}

// standIns returns a stand-in for each of the generator's files that is part of
// the build, as the go command has listed it.
func (s *snapshot) standIns(all []*goPackage) map[string][]byte {
	overlay := make(map[string][]byte)
	for _, p := range all {
		if p.ForTest != "" {
			continue
		}
		built := slices.DeleteFunc(slices.Clone(s.folders[p.Dir]), func(f *file) bool {
			return slices.Contains(p.IgnoredGoFiles, filepath.Base(f.name))
		})
		for _, f := range built {
			if f.output {
				overlay[f.name] = emptied(packageOf(f, built))
			}
		}
	}
	return overlay
}

// packageOf returns the package that a generated file belongs in. Its own clause
// may be torn, or older than a renaming, so the user's files decide.
func packageOf(output *file, built []*file) string {
	base := func(f *file) string {
		if strings.HasSuffix(f.name, "_test.go") {
			return strings.TrimSuffix(f.pkg, "_test")
		}
		return f.pkg
	}
	suffix := output.pkg[len(base(output)):]
	for _, generated := range []bool{false, true} {
		for _, f := range built {
			if f.output == generated && token.IsIdentifier(f.pkg) && f.pkg != "_" {
				return base(f) + suffix
			}
		}
	}
	return "orphan" + suffix
}
