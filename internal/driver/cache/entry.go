package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"sync"
)

// An entry on disk is a checksum, the length of a preamble, and a gob stream. The
// checksum covers the key too, so an entry is good under its own name only.
//
// The stream's preamble is a zero value, and so describes the types. To read that
// takes far longer than to read the value after it, so a decoder that has read
// one is kept for the next entry with the same.

const lengthSize = 4

func encode[T any](key Key, value T) []byte {
	payload := bytes.NewBuffer(make([]byte, lengthSize))
	stream := gob.NewEncoder(payload)
	write := func(value T) {
		if err := stream.Encode(value); err != nil {
			panic(fmt.Sprintf("cache: cannot store a %T: %v", value, err))
		}
	}
	write(*new(T))
	binary.BigEndian.PutUint32(payload.Bytes(), uint32(payload.Len()))
	write(value)
	return append(checksum(key, payload.Bytes()), payload.Bytes()...)
}

type decoder struct {
	input  bytes.Reader
	stream *gob.Decoder
}

var decoders sync.Map // a *sync.Pool for each preamble

func decode[T any](key Key, data []byte) (T, bool) {
	var value, zero T
	if len(data) < sha256.Size+lengthSize {
		return zero, false
	}
	sum, payload := data[:sha256.Size], data[sha256.Size:]
	start := int(binary.BigEndian.Uint32(payload))
	if !bytes.Equal(sum, checksum(key, payload)) || start < lengthSize || start > len(payload) {
		return zero, false
	}
	preamble := payload[lengthSize:start]
	pool, _ := decoders.LoadOrStore(string(preamble), new(sync.Pool))
	d, ok := pool.(*sync.Pool).Get().(*decoder)
	if !ok {
		d = new(decoder)
		d.stream = gob.NewDecoder(&d.input)
		if d.read(preamble, new(T)) != nil {
			return zero, false
		}
	}
	if d.read(payload[start:], &value) != nil {
		return zero, false
	}
	pool.(*sync.Pool).Put(d)
	return value, true
}

func (d *decoder) read(data []byte, value any) error {
	d.input.Reset(data)
	return d.stream.Decode(value)
}

func checksum(key Key, payload []byte) []byte {
	h := sha256.New()
	h.Write(key[:])
	h.Write(payload)
	return h.Sum(nil)
}
