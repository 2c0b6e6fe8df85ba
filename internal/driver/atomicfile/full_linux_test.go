package atomicfile

import (
	"errors"
	"syscall"
	"testing"
)

// A limit on file size fails a write halfway, as a full disk does.
func TestFullDiskChangesNothing(t *testing.T) {
	folder(t)
	const size = 1 << 20 // well above the test's own log
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: limit.Max}))
	err := Apply(t.Context(), changes(Change{Path: "same", Data: make([]byte, 2*size)}))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got error %v", err)
	}
	holds(t, before)
}
