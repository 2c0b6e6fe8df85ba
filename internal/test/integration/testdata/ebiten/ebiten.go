// Package ebiten stands in for the part of Ebitengine that docs/adopting.md
// uses. It opens no window, and only the space bar is down.
package ebiten

import (
	"errors"
	"image/color"
)

const DefaultTPS = 60

var Termination = errors.New("regular termination")

type Key int

const (
	KeySpace Key = iota
	KeyP
)

func IsKeyPressed(key Key) bool { return key == KeySpace }

type Image struct{ drawn bool }

func (i *Image) Set(x, y int, c color.Color) { i.drawn = true }

type Game interface {
	Update() error
	Draw(screen *Image)
	Layout(outsideWidth, outsideHeight int) (width, height int)
}

// RunGame fails unless the game draws something, and quits within a second.
func RunGame(g Game) error {
	var screen Image
	for range DefaultTPS {
		switch err := g.Update(); {
		case err == nil:
			g.Draw(&screen)
		case !errors.Is(err, Termination):
			return err
		case !screen.drawn:
			return errors.New("the game drew nothing")
		default:
			return nil
		}
	}
	return errors.New("the game did not quit")
}
