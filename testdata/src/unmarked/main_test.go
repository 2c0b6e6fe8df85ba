package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
)

// A test may want the runtime to refuse it.
func refused() error { return frame.NewLoop().Load(new(service.Registry), frame.Of[Plain]()).Err() }
