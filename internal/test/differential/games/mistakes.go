package games

import "slices"

// A plant is a kind of mistake. It brings the types that it needs, so that the
// rest of the game stays correct.
type plant struct {
	Mistake
	fatal bool // it ends the boot, which would hide another
	boots []bootKind
	write func(*writer)
}

var (
	anyBoot = []bootKind{hostStart, hostPlay, bareLoop}
	hosted  = []bootKind{hostStart, hostPlay}

	plants = slices.Concat(framePlants, shapePlants, modulePlants)
)

// plant leaves one game in four correct. The others take the kinds in turn, so
// that a short run of seeds has them all, and some get a second mistake.
func (w *writer) plant() {
	seed := w.game.Seed
	if seed%4 == 0 {
		return
	}
	first := plants[(seed-seed/4)%uint64(len(plants))]
	w.try(first)
	if second := pick(w, plants...); !first.fatal && !second.fatal && !alike(first.Code, second.Code) {
		w.try(second)
	}
}

// alike reports whether a run could not tell mistakes against two rules apart.
func alike(a, b string) bool {
	doubling := []string{"VXS0901", "VXS0902"}
	return a == b || slices.Contains(doubling, a) && slices.Contains(doubling, b)
}

func (w *writer) try(p plant) {
	if slices.Contains(p.boots, w.boot) {
		p.write(w)
		w.game.Mistakes = append(w.game.Mistakes, p.Mistake)
	}
}
