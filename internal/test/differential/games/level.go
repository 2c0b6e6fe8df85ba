package games

import "fmt"

// levelSource is a tile map of floor (0), wall (1), water (2) and two chests (3).
const levelSource = `type @ struct{ Tiles [][]int }

func New@(size int) *@ {
	m, dice := &@{Tiles: make([][]int, size)}, rand.New(rand.NewPCG(1, 2))
	for y := range m.Tiles {
		m.Tiles[y] = make([]int, size)
		for x := range size {
			if x*y%%7 == 3 || dice.IntN(9) == 0 {
				m.Tiles[y][x] = 1
			}
		}
	}
	m.flood(size/2, size/2)
	m.Tiles[0][0], m.Tiles[size-1][size-1] = 3, 3
	return m
}

func (m *@) flood(x, y int) {
	if x < 0 || y < 0 || x >= len(m.Tiles) || y >= len(m.Tiles) || m.Tiles[y][x] != 0 {
		return
	}
	m.Tiles[y][x] = 2
	m.flood(x+1, y)
	m.flood(x-1, y)
	m.flood(x, y+1)
	m.flood(x, y-1)
}`

// generateLevel returns statements on app that fill a tile map, register it, and run code for each of its two chests.
func (w *writer) generateLevel(code string) string {
	level := system{typ: w.declare("Level", levelSource)}
	size, local := pick(w, 16, 64, 200), w.name("level")
	return fmt.Sprintf(`%s := %s
for y := 0; y < %d; y++ {
	for x := range %[3]d {
		if %[1]s.Tiles[y][x] == 3 {
			%[4]s
		}
	}
}
service.Add(app.Services, %[1]s)`, local, level.construct(fmt.Sprint(size)), size, code)
}
