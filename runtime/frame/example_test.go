package frame_test

import (
	"errors"
	"fmt"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
)

type Poll struct{ _ frame.InInput }

func (Poll) Update(frame.Tick) error { return nil }

type Walk struct{}

func (Walk) Update(frame.Tick) error { return nil }

type Follow struct{ _ frame.After[Walk] }

func (Follow) Update(frame.Tick) error { return nil }

// Blank fields give a system its phase and its order.
func Example() {
	loop := frame.NewLoop()
	loop.Add(Follow{}, Walk{}, Poll{})
	fmt.Print(loop)
	// Output:
	// Input
	//   frame_test.Poll
	// Update
	//   frame_test.Walk
	//   frame_test.Follow
}

func ExampleFixedStep() {
	loop := frame.NewLoop(frame.FixedStep(10 * time.Millisecond))
	loop.Add(
		frame.Func("physics", frame.FixedUpdate, func(t frame.Tick) error {
			fmt.Println("step to", t.Total)
			return nil
		}),
		frame.Func("view", frame.Render, func(t frame.Tick) error {
			fmt.Println("draw at", t.Total, "alpha", t.Alpha)
			return nil
		}),
	)
	fmt.Println(loop.Frame(25 * time.Millisecond))
	// Output:
	// step to 10ms
	// step to 20ms
	// draw at 25ms alpha 0.5
	// <nil>
}

// A system's error comes through with its name, which is how a game quits.
func ExampleLoop_Simulate() {
	errQuit := errors.New("quit")
	loop := frame.NewLoop()
	loop.Add(frame.Func("menu", frame.Input, func(frame.Tick) error { return errQuit }))

	err := loop.Simulate(time.Second / 60)
	fmt.Println(err, errors.Is(err, errQuit))
	// Output: menu: quit true
}

// A system changes the scene with Close and then AddEach. Both take effect when the frame ends.
func ExampleLoop_Close() {
	loop := frame.NewLoop()
	level := []frame.Declaration{
		frame.Make(func(service.Provider) (Walk, error) { return Walk{}, nil }),
		frame.Make(func(service.Provider) (Follow, error) { return Follow{}, nil }),
	}
	loop.Add(frame.Func("title", frame.Input, func(frame.Tick) error {
		return errors.Join(loop.Close(), loop.AddEach(new(service.Registry), level...).Err())
	}))

	fmt.Println(loop.Frame(0))
	fmt.Print(loop)
	// Output:
	// <nil>
	// Update
	//   frame_test.Walk
	//   frame_test.Follow
}

// Here Sell is marked, and its constructor takes a *Warehouse and Prices.
func ExampleMissing() {
	var services service.Registry
	service.Add(&services, Prices{"bread": 2})

	for _, m := range frame.NewLoop().AddEach(&services, frame.Of[Sell]()).Missing {
		fmt.Println(m)
	}
	// Output: frame_test.Sell is not running: *frame_test.Warehouse is not registered
}
