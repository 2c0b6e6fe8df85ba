package main

import "github.com/vixvet/vixvet/runtime/host"

func init() { _, _ = host.Play(nil) }
