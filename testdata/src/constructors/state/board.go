package state

import "image"

type board struct{ cells map[image.Point]int }
