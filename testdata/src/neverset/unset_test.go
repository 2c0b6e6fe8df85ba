package neverset

import "github.com/vixvet/vixvet/runtime/frame"

var _ = []frame.System{&Tested{byTest: &Forest{}}, &forTests{forest: &Forest{}}, &fake{forest: &Forest{}}}

type fake struct{ forest *Forest }

func (f *fake) Update(frame.Tick) error { f.forest.Trees++; return nil }
