package engine

import (
	"errors"
	"os"

	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/twoclaims/audio"
)

func Install(r *service.Registry) error {
	if len(os.Args) == 0 {
		return errors.New("no arguments")
	}
	audio.Register(r)
	return nil
}

func Provide[T any](r *service.Registry, v T) { service.AddValue(r, v) }

func Scene(parent service.Provider) *service.Registry {
	r := service.Child(parent)
	audio.Register(r)
	return r
}
