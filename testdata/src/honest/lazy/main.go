// Systems that finish the set-up in their first frame.
package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/honest/parts"
)

type Trailer struct{}

type ByFlag struct {
	loop     *frame.Loop
	services *service.Registry
	ready    bool
	miles    map[string]int
}

func (s *ByFlag) Update(frame.Tick) error {
	if !s.ready {
		s.ready, s.miles = true, map[string]int{}
		service.Add(s.services, &parts.Fuel{})
		s.loop.Add(parts.NewEngine(service.Must[*parts.Fuel](s.services)))
	}
	s.miles["today"]++
	return nil
}

type ByOnce struct {
	loop     *frame.Loop
	services *service.Registry
	once     sync.Once
	trailer  *Trailer
}

func (s *ByOnce) Update(frame.Tick) error {
	s.once.Do(func() {
		s.trailer = &Trailer{}
		service.Add(s.services, s.trailer)
		s.loop.Add(parts.NewHorn())
	})
	fmt.Println(*s.trailer, service.Must[*Trailer](s.services))
	return nil
}

func main() {
	l, r := frame.NewLoop(), new(service.Registry)
	l.Add(&ByFlag{loop: l, services: r}, &ByOnce{loop: l, services: r})
	for l.Frame(time.Millisecond) == nil {
	}
}
