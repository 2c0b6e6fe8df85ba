package facts

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An Index is the one fact: what is known of a package and of all that it
// imports. It holds no syntax and no types.
//
// go vet and gopls show a package the facts of its direct imports only, so each
// passes on what it inherited. In memory that costs a pointer for each import.
// Encoded, each record is compressed by itself, so that passing it on is a copy
// and only those that are asked for are decoded.
type Index struct {
	own     *share
	imports []*Index
}

// A share is one package's part of an index.
type share struct {
	path    string
	reaches bool // the package is the runtime, or imports it, directly or not
	depth   int  // the length of its longest chain of imports that have an index
	record  func() *Record
	data    func() []byte // empty if the record is
}

// AFact marks Index as an [analysis.Fact].
func (*Index) AFact() {}

func (x *Index) String() string {
	return fmt.Sprintf("%d systems, %d functions", len(x.own.record().Systems), len(x.own.record().Funcs))
}

// Path returns the import path of x's package.
func (x *Index) Path() string { return x.own.path }

// Paths yields, in no order, x's package and those that it imports that have a record.
func (x *Index) Paths() iter.Seq[string] { return maps.Keys(x.shares()) }

// Record returns the record of x's package.
func (x *Index) Record() *Record { return x.own.record() }

func newIndex(r *Record, reaches bool, imports []*Index) *Index {
	depth := 0
	for _, imported := range imports {
		depth = max(depth, imported.own.depth+1)
	}
	return &Index{imports: imports, own: &share{
		depth:   depth,
		path:    r.Path,
		reaches: reaches,
		record:  func() *Record { return r },
		data:    sync.OnceValue(r.encode),
	}}
}

// Own returns the encoding of the package's own share of x, without what it
// inherited. Equal shares have equal encodings.
func (x *Index) Own() []byte { return x.own.bytes() }

func (s *share) bytes() []byte {
	return append(fmt.Appendf(nil, "%s %t %d ", s.path, s.reaches, s.depth), s.data()...)
}

// Join is the inverse of [Index.Own]: it makes a package's index from its own
// share and the indexes of those direct imports that have one. It decodes
// nothing until asked.
func Join(own []byte, imports []*Index) *Index {
	path, rest, _ := bytes.Cut(own, []byte(" "))
	reaches, rest, _ := bytes.Cut(rest, []byte(" "))
	depth, data, _ := bytes.Cut(rest, []byte(" "))
	s := &share{path: string(path), reaches: string(reaches) == "true", data: func() []byte { return data }}
	s.depth, _ = strconv.Atoi(string(depth))
	s.record = sync.OnceValue(func() *Record { return decode(s.path, data) })
	return &Index{own: s, imports: imports}
}

// shares returns the shares of x and of all that it inherited, by path.
func (x *Index) shares() map[string]*share {
	all := map[string]*share{}
	seen := map[*Index]bool{}
	var visit func(*Index)
	visit = func(x *Index) {
		if x.own != nil {
			all[x.own.path] = x.own
		}
		for _, imported := range x.imports {
			if len(imported.imports) == 0 {
				all[imported.own.path] = imported.own
			} else if !seen[imported] {
				seen[imported] = true
				visit(imported)
			}
		}
	}
	visit(x)
	return all
}

// GobEncode encodes x with all that it inherited.
func (x *Index) GobEncode() ([]byte, error) {
	parts := [][]byte{x.Own()}
	shares := x.shares()
	for _, path := range slices.Sorted(maps.Keys(shares)) {
		if s := shares[path]; s != x.own && len(s.data()) > 0 {
			parts = append(parts, s.bytes())
		}
	}
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(parts)
	return buf.Bytes(), err
}

// GobDecode is the inverse of [Index.GobEncode].
func (x *Index) GobDecode(data []byte) error {
	var parts [][]byte
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&parts); err != nil {
		return err
	}
	for i, part := range parts {
		if i == 0 {
			*x = *Join(part, nil)
		} else {
			x.imports = append(x.imports, Join(part, nil))
		}
	}
	return nil
}

// dictionary primes the compressor with what most records hold, which in a
// record of a few hundred bytes is half of it.
var dictionary = []byte(strings.Join([]string{
	`{"F":[{"n":" Configure","f":".go","w":true,"c":{"o":28,"l":1,"k":[{"o":33,"k":[{},{"o":2,"n":1}]},{"o":33},{"o":33,"k":[`,
	`{"o":29,"l":1,"k":[{"o":26,"k":[{"o":25,"s":"github.com/vixvet/vixvet/runtime/gameplay Builder.Attribute","l":`,
	`"github.com/vixvet/vixvet/runtime/service Add","github.com/vixvet/vixvet/runtime/frame Loop.Add`,
	`{"S":[{"t":"‹/›.","f":".go","l":1,"p":[5],"a":["‹"],"b":["‹"],"r":["‹"],"w":["‹"],"c":{"n":"New","f":".go","l":1,"k":["*‹"]}}],"H":{"*‹`,
}, ""))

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
	return r
}
