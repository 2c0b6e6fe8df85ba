// Package stats knows nothing of the runtime.
package stats

type Name string

const Health Name = "Health"

type Stat struct {
	Name    Name
	Initial float64
}

var Vitals = []Stat{{"Stamina", 10}, {Health, 100}}

func Max(n Name) string { return "Max" + string(n) }
