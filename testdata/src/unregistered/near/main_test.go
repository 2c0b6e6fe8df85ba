package main

import "github.com/vixvet/vixvet/runtime/service"

func init() { service.Add(new(service.Registry), &Score{}) }
