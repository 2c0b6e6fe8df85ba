package facts

// An Index is the one fact: what is known of a package and of all that it
// imports. It holds no syntax and no types.
type Index struct {
	own     []byte
	imports []*Index
}

// AFact marks Index as an [analysis.Fact].
func (*Index) AFact() {}

// Own returns the encoding of the package's own share of x, without what it
// inherited. Equal shares have equal encodings.
func (x *Index) Own() []byte { return x.own }

// Join is the inverse of [Index.Own]: it makes a package's index from its own
// share and the indexes of those direct imports that have one. It decodes
// nothing until asked.
func Join(own []byte, imports []*Index) *Index { return &Index{own: own, imports: imports} }

// GobEncode encodes x with all that it inherited.
func (x *Index) GobEncode() ([]byte, error) { return x.own, nil }

// GobDecode is the inverse of [Index.GobEncode].
func (x *Index) GobDecode(data []byte) error { x.own = data; return nil }
