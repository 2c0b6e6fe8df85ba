package physics

import "github.com/vixvet/vixvet/testdata/src/kit"

type Terrain interface{ Height() int }

//vixen:gamesystem
type Collider struct{ kit.Idle }

func NewCollider(Terrain) *Collider { return nil }
