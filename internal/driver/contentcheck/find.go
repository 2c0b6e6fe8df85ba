package contentcheck

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/vxdef"
)

const remedy = `embed the files, or check them with "vixvet content"`

// find returns the files that a call is given. If it cannot, it says why.
func (c *call) find() (folder, bool) {
	if c.Files.Variable == "" {
		return c.findOnDisk()
	}
	f, found, err := embedded(c.folders[c.Files.Variable.Package()].Dir, c.Files.Patterns, c.Files.Sub)
	switch code := string(vxdef.Unreadable); {
	case err != nil:
		c.doubt(c.Place, "cannot tell which content is loaded: %v", err)
	case !found && !c.ignored(code, c.Place):
		c.findings = append(c.findings, c.inSource(code, c.Place, "content is loaded from the folder "+vxdef.OneLine(c.Files.Sub)+
			", but "+c.Files.Variable.Last()+" embeds nothing there, so Load fails; correct the folder or the //go:embed line"))
	}
	return f, found
}

// findOnDisk returns the folder of an os.DirFS. A relative one depends on where the
// game is started, which is taken to be its package's folder or its module's root.
func (c *call) findOnDisk() (folder, bool) {
	dir := filepath.Join(filepath.FromSlash(c.Files.Dir), filepath.FromSlash(c.Files.Sub))
	candidates := []string{dir}
	if !filepath.IsAbs(dir) {
		candidates = slices.Compact([]string{filepath.Join(c.program.Dir, dir), filepath.Join(c.root(), dir)})
	}
	var found []folder
	for _, candidate := range candidates {
		if f, err := onDisk(candidate); err == nil {
			found = append(found, f)
		} else if !errors.Is(err, fs.ErrNotExist) {
			c.doubt(c.Place, "cannot tell which content is loaded from %s: %v; %s", c.shown(candidate), err, remedy)
			return folder{}, false
		}
	}
	if len(found) > 1 && len(found[0].names)+len(found[1].names) > 0 {
		found = slices.DeleteFunc(found, func(f folder) bool { return f.names == nil })
	}
	switch {
	case len(found) == 0 || c.Files.Dir == "":
		c.doubt(c.Place, "cannot tell which content is loaded: no folder %q is found, from the program's package or its module's root; %s", filepath.ToSlash(dir), remedy)
	case len(found) > 1 && found[0].names != nil:
		c.doubt(c.Place, "cannot tell which content is loaded: it is %s or %s, depending on where the game is started; %s", c.shown(found[0].dir), c.shown(found[1].dir), remedy)
	default:
		return found[0], true
	}
	return folder{}, false
}
