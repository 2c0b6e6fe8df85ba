// Package finding holds a diagnostic as plain data, free of any file set, so
// that it can be cached, printed and fixed.
package finding

import "crypto/sha256"

// A Finding is one mistake.
type Finding struct {
	Code       string // VXS0404
	Message    string // one line, starting with the code
	File       string // absolute
	Start, End Position
	Fix        *Fix // nil if there is none
}

// A Position is a point in a file as it is on disk. A byte order mark counts in
// a Go file, as it does for the compiler, but not in a content file.
type Position struct {
	Line, Column int // from 1; the column counts bytes
}

// A Fix repairs a finding by editing the finding's own file.
type Fix struct {
	Message string
	Edits   []Edit
	Base    [sha256.Size]byte // the hash of the file as it was analyzed, to which alone the edits apply
}

// An Edit replaces the bytes at offsets [Start, End) with Text.
type Edit struct {
	Start, End int
	Text       string
}
