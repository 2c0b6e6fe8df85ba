package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

// temporary returns an unused name in dir that the go command ignores. It holds
// this process's ID, by which a later run can tell whether it is still needed.
func temporary(dir string) string {
	return filepath.Join(dir, fmt.Sprintf(".vixvet-%d-%s.tmp", os.Getpid(), rand.Text()))
}

var temporaryName = regexp.MustCompile(`^\.vixvet-(?:(\d+)-)?\w+\.tmp$`)

// Sweep removes the temporary files that killed runs have left in those of dirs
// that are in the area. What it cannot remove does no harm, and stays.
func (a Area) Sweep(dirs []string) {
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if !abandoned(e) {
				continue
			}
			if _, err := a.resolve(dir, true); err == nil {
				_ = os.Remove(filepath.Join(dir, e.Name()))
			}
		}
	}
}

func abandoned(e fs.DirEntry) bool {
	match := temporaryName.FindStringSubmatch(e.Name())
	if match == nil || !e.Type().IsRegular() {
		return false
	}
	// A file is needed for moments, so an old one's process ID has been reused.
	info, err := e.Info()
	pid, _ := strconv.Atoi(match[1])
	return err == nil && (time.Since(info.ModTime()) > time.Minute || !running(pid))
}

// running reports whether another process has the given ID.
func running(pid int) bool {
	if pid == 0 || pid == os.Getpid() { // in a container, each run may get the same ID
		return false
	}
	p, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = p.Release() }()
	return !errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
