package games

import (
	"path"
	"strings"
)

const (
	plainType   = "type @ struct{}"
	constructor = "func New@() *@ { return &@{} }"
	method      = "func (*@) Update(frame.Tick) error {\nprintln(\"ran $\")\nreturn nil\n}"
)

// shapePlants each lose a system without a word at boot.
var shapePlants = []plant{
	shape("no Update", "VXS0404",
		lines(marker, plainType, constructor),
		lines(marker, plainType, constructor, strings.Replace(method, "Update", "Updat", 1)),
		lines(marker, plainType, constructor, "func (*@) Update(seconds float64) {}")),
	shape("not one constructor", "VXS0405",
		lines(marker, plainType, method),
		lines(marker, plainType, method, "func Newest@() *@ { return &@{} }"),
		lines(marker, plainType, method, constructor, "func New@From(int) @ { return @{} }")),
	shape("abstract or generic", "VXS0406",
		lines(marker, "type @ interface{ frame.System }"),
		lines(marker, "type @[T any] struct{}", strings.Replace(method, "@", "@[T]", 1), "func New@() *@[int] { return &@[int]{} }")),
	shape("marker marks nothing", "VXS0904",
		lines("// vixen:gamesystem", plainType, constructor, method),
		lines("//vixen:gamesytem", plainType, constructor, method),
		lines(marker+" late", plainType, constructor, method),
		lines(marker, "", plainType, constructor, method)),
	{Mistake{"written after gen", "VXS0905", false}, false, anyBoot, func(w *writer) {
		w.ownFile(w.game.Late, lines(marker, plainType, constructor, method))
	}},
}

func shape(kind, code string, variants ...string) plant {
	return plant{Mistake{kind, code, false}, false, anyBoot, func(w *writer) { w.ownFile(w.game.Files, pick(w, variants...)) }}
}

// ownFile declares a system in a file of its name, so that even a finding on a
// comment says which it is about. In code, @ is the name and $ the qualified name.
func (w *writer) ownFile(files map[string]string, code string) {
	p, name := w.home(), w.systemName()
	typ := p.name + "." + name
	files[path.Join(w.dir(p), name+".go")] = w.file(p, strings.NewReplacer("@", name, "$", typ).Replace(code), nil)
	w.game.Marked = append(w.game.Marked, typ)
}
