package cache

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"sync"
)

// Executable returns the hash of the running program. If that cannot be read,
// the key is this process's alone.
var Executable = sync.OnceValue(func() Key {
	h := sha256.New()
	if err := copyExecutable(h); err != nil {
		return Sum([]byte(rand.Text()))
	}
	return Key(h.Sum(nil))
})

func copyExecutable(w io.Writer) error {
	name, err := os.Executable()
	if err != nil {
		return err
	}
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, f)
	return errors.Join(err, f.Close())
}
