package main

import "github.com/vixvet/vixvet/runtime/frame"

func wireMore(loop *frame.Loop) { loop.Add(Elsewhere{}) }
