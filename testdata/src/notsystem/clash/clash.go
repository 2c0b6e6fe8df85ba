package clash // has no imports

type frame struct{}

//vixen:gamesystem
type Painter struct{ last *frame } // want `VXS0404: Painter`
