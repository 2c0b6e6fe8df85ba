// The loop is closed out of sight between two additions of one system.
package main

import (
	"fmt"
	"io"
	"text/template"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/honest/parts"
)

var bin, emptied = make(chan io.Closer), make(chan error)

func sweep() {
	for litter := range bin {
		emptied <- litter.Close()
	}
}

func byAnotherGoroutine() {
	go sweep()
	l := frame.NewLoop()
	l.Add(parts.NewHorn())
	bin <- l
	<-emptied
	l.Add(parts.NewHorn())
}

func byATemplate() {
	l := frame.NewLoop()
	scope := map[string]any{"Scene": l}
	l.Add(parts.NewHorn())
	_ = template.Must(template.New("").Parse("{{.Scene.Close}}")).Execute(io.Discard, scope)
	l.Add(parts.NewHorn())
}

func crash(l *frame.Loop, r *service.Registry) {
	defer service.Add(r, &parts.Fuel{})
	defer l.Close()
	l.Add(parts.NewHorn())
	panic("flat tyre")
}

func whileUnwinding() {
	l, r := frame.NewLoop(), new(service.Registry)
	func() {
		defer func() { fmt.Println(recover()) }()
		crash(l, r)
	}()
	l.Add(parts.NewHorn())
	parts.Drive(r)
}

func main() {
	byAnotherGoroutine()
	byATemplate()
	whileUnwinding()
}
