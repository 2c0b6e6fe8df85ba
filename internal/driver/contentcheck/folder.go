package contentcheck

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/vixvet/vixvet/internal/judge/vxdef"
)

// A folder is the content files that one call of Load is given.
type folder struct {
	dir   string   // absolute
	names []string // below dir, with slashes
}

func (f folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// onDisk returns what os.DirFS(dir) holds.
func onDisk(dir string) (folder, error) {
	names, err := vxdef.List(os.DirFS(dir))
	return folder{dir, names}, err
}

// embedded returns what an embed.FS with the given patterns holds below sub, and
// whether it holds any file there at all. Dir is the folder of its package.
func embedded(dir string, patterns []string, sub string) (f folder, found bool, err error) {
	f.dir = filepath.Join(dir, filepath.FromSlash(sub))
	prefix := strings.TrimPrefix(sub+"/", "./")
	for _, pattern := range patterns {
		err := walkEmbedded(os.DirFS(dir), pattern, func(name string) {
			name, below := strings.CutPrefix(name, prefix)
			if found = found || below; below && vxdef.IsContent(name) {
				f.names = append(f.names, name)
			}
		})
		if err != nil {
			return f, false, err
		}
	}
	// In the order of a walk, which decides which of two files at one address is the second.
	slices.SortFunc(f.names, func(a, b string) int {
		return strings.Compare(strings.ReplaceAll(a, "/", "\x00"), strings.ReplaceAll(b, "/", "\x00"))
	})
	f.names = slices.Compact(f.names)
	return f, found || sub == ".", nil
}

// walkEmbedded visits the files that one //go:embed pattern embeds. The go
// command lists them too, but only for a whole package, and only when it is run.
func walkEmbedded(fsys fs.FS, pattern string, visit func(name string)) error {
	pattern, all := strings.CutPrefix(pattern, "all:")
	matches, err := fs.Glob(fsys, pattern)
	if err != nil {
		return err
	}
	for _, match := range matches {
		err := fs.WalkDir(fsys, match, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case name != match && leftOut(fsys, name, entry, all):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case entry.Type().IsRegular():
				visit(name)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// leftOut reports whether the go command passes over an entry of a folder that it embeds.
func leftOut(fsys fs.FS, name string, entry fs.DirEntry, all bool) bool {
	base := entry.Name()
	if !all && strings.ContainsAny(base[:1], "._") || slices.Contains([]string{".bzr", ".git", ".hg", ".svn"}, base) || module.CheckFilePath(base) != nil {
		return true
	}
	if !entry.IsDir() {
		return false
	}
	_, err := fs.Stat(fsys, path.Join(name, "go.mod"))
	return err == nil
}
