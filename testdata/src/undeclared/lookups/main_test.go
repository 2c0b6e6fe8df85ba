package main

import (
	"testing"

	"github.com/vixvet/vixvet/runtime/gameplay"
)

func TestUnknown(*testing.T) { new(gameplay.TagTable).Range("Nothing") }
