package facts

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// dictionary primes the compressor with what most records hold, which is a
// good part of a small one.
var dictionary = []byte(`"n":"` + runtimeapi.Gameplay + ` Builder.","n":"` + runtimeapi.Frame + ` Loop.Add","n":"` + runtimeapi.Service + ` Must","a":["*‹` +
	`"F":[{"n":" New","f":".go","w":true,"m":["‹"],"c":[{"o":,"l":,"c":,"w":,"z":4},{"o":,"z":1},{"o":2,"v":1},{"o":1,"v":2},{"o":,"m":"","k":` +
	`{"M":"","D":["` + runtimeapi.Frame + `"],"S":[{"t":"‹","f":".go","l":{"l":,"c":6,"w":},"p":[],"a":["‹"],"b":["‹"],"m":1,"c":{"n":" New","f":".go","k":["*‹"]}}],"H":{"*‹`)

// A compressor is a megabyte, far more than any record.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriterDict(nil, flate.DefaultCompression, dictionary) // fails only for a bad level
	return w
}}

func (r *Record) encode() []byte {
	text, err := json.Marshal(r)
	if err != nil {
		panic(fmt.Sprintf("encoding the facts of %s: %v", r.Path, err))
	}
	if string(text) == "{}" {
		return nil
	}
	var buf bytes.Buffer
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&buf)
	_, _ = w.Write(text) // a bytes.Buffer takes all
	_ = w.Close()
	return buf.Bytes()
}

// decode panics on bad data: drivers check what they cache, so that is a fault of vixvet's.
func decode(path string, data []byte) *Record {
	r := &Record{Path: path}
	if len(data) > 0 {
		if err := json.NewDecoder(flate.NewReaderDict(bytes.NewReader(data), dictionary)).Decode(r); err != nil {
			panic(fmt.Sprintf("decoding the facts of %s: %v", path, err))
		}
	}
	for _, fn := range r.Funcs {
		fn.Module = r.Module
	}
	for i := range r.Systems {
		r.Systems[i].Module = r.Module
	}
	return r
}
