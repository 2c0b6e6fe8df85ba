// Package util knows nothing of the runtime.
package util

import (
	"fmt"
	"os"
)

func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func Each[T any](list []T, f func(T)) {
	for _, v := range list {
		f(v)
	}
}

func Die(message string) {
	fmt.Println(message)
	os.Exit(1)
}
