package atomicfile

import (
	"errors"
	"os"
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
	err := here.Apply(t.Context(), changes(Change{Path: "same", Old: []byte("same"), Data: make([]byte, 2*size)}))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got error %v", err)
	}
	holds(t, before)
}

func TestOwnerIsKept(t *testing.T) {
	folder(t)
	const user, group = 1234, 5678
	if err := os.Chown("changed", user, group); err != nil {
		t.Skip("only root can give a file away")
	}
	must(t, here.Apply(t.Context(), changes()))
	var stat syscall.Stat_t
	if err := syscall.Stat("changed", &stat); err != nil || stat.Uid != user || stat.Gid != group {
		t.Errorf("the owner is %d:%d (%v), want %d:%d", stat.Uid, stat.Gid, err, user, group)
	}
}
