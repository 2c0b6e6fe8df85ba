// A call that initializes two variables runs once.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/vixvet/vixvet/runtime/service"
)

var registry = new(service.Registry)

func register() (int, error) {
	service.AddValue(registry, 1)
	return 1, nil
}

var n, err = register()

func main() { fmt.Println(n, err) }

type game struct{ services *service.Registry }

func invalid() error { return errors.New("invalid") }

// Neither a library call nor a helper's error exit comes between the claims.
func (g *game) Twice() error {
	service.AddValue(g.services, "a")
	io.ReadAll(strings.NewReader("x"))
	if len(os.Args) > 1 {
		return invalid()
	}
	service.AddValue(g.services, "b") // want `VXS0907: string`
	return nil
}
