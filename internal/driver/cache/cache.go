// Package cache keeps values on disk between runs, each under a hash of all
// that it was computed from.
//
// It reports no errors. A folder that is corrupt, full, read-only or in use by
// other processes only ever turns a hit into a miss.
package cache

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"time"
)

// A Cache is a folder of entries. A nil Cache holds nothing.
type Cache struct {
	dir string
}

// Open returns the cache that VIXVET_CACHE names, by default one under the
// user's cache directory. It returns nil if the cache is off or has no home.
func Open() *Cache {
	dir := os.Getenv("VIXVET_CACHE")
	switch dir {
	case "off":
		return nil
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "vixvet")
	}
	if os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	return &Cache{dir: dir}
}

// Get returns the value stored under key.
func Get[T any](c *Cache, key Key) (value T, ok bool) {
	if c == nil {
		return value, false
	}
	name := c.file(key)
	data, err := os.ReadFile(name)
	if err != nil {
		return value, false
	}
	touch(name)
	return decode[T](key, data)
}

// Put stores value, which encoding/gob must be able to encode, under key.
func Put[T any](c *Cache, key Key, value T) {
	if c == nil {
		return
	}
	name := c.file(key)
	// Readers see the old entry or the new one. There is no need to sync: what a
	// crash tears fails its checksum.
	tmp, err := os.CreateTemp(c.dir, filepath.Base(name)+"*")
	if err != nil {
		return
	}
	_, err = tmp.Write(encode(key, value))
	if tmp.Close() != nil || err != nil || os.Rename(tmp.Name(), name) != nil {
		_ = os.Remove(tmp.Name()) // or else Trim will
	}
}

const suffix = ".vixvet"

func (c *Cache) file(key Key) string {
	return filepath.Join(c.dir, hex.EncodeToString(key[:])+suffix)
}

// touch records that an entry was used, to the precision that Trim needs.
func touch(name string) {
	if info, err := os.Stat(name); err == nil && time.Since(info.ModTime()) > trimEvery {
		_ = os.Chtimes(name, time.Time{}, time.Now())
	}
}
