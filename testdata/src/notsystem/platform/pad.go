//go:build !plan9

package platform

//vixen:gamesystem
type Pad struct{} // want `VXS0404: Pad`
