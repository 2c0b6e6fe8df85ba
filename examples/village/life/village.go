// Package life is the village's simulation: its services and its systems.
// Importing it is all that a host needs in order to run them.
package life

import "time"

// The village's calendar, in game time.
const (
	Hour = 10 * time.Millisecond // the fixed step
	Day  = 24 * Hour
)

// A Village is the state that the systems share. It is a service like any other.
type Village struct {
	Day       int
	Rain      int // today's, from 0 to 3
	Growth    int // standing in the fields
	Grain     int
	Bread     int
	Villagers int
	Hungry    int // how many found no bread today
}

// Weather is a service known by its interface, so each host brings its own.
type Weather interface {
	// Rain returns a day's rain, from 0 to 3.
	Rain(day int) int
}

// Rules is a plain value: each system that asks for it gets a copy.
type Rules struct {
	GrowthPerSack int // what it takes to grow a sack of grain
	LoavesPerSack int
	OvenSacks     int // how many sacks the oven takes in a day
}

// Customs returns the rules that the village is balanced for.
func Customs() Rules { return Rules{GrowthPerSack: 12, LoavesPerSack: 3, OvenSacks: 4} }
