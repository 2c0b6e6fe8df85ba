package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
)

// An entry on disk is a checksum, then the value in gob. The checksum covers the
// key too, so an entry is good under its own name only.

func encode[T any](key Key, value T) []byte {
	var payload bytes.Buffer
	if err := gob.NewEncoder(&payload).Encode(value); err != nil {
		panic(fmt.Sprintf("cache: cannot store a %T: %v", value, err))
	}
	return append(checksum(key, payload.Bytes()), payload.Bytes()...)
}

func decode[T any](key Key, data []byte) (T, bool) {
	var value, zero T
	if len(data) < sha256.Size {
		return zero, false
	}
	sum, payload := data[:sha256.Size], data[sha256.Size:]
	if !bytes.Equal(sum, checksum(key, payload)) || gob.NewDecoder(bytes.NewReader(payload)).Decode(&value) != nil {
		return zero, false
	}
	return value, true
}

func checksum(key Key, payload []byte) []byte {
	h := sha256.New()
	h.Write(key[:])
	h.Write(payload)
	return h.Sum(nil)
}
