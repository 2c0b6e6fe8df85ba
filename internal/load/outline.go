package load

import "bytes"

// outline returns src without what is inside its functions, for a package of
// which only declarations are read. Skipping the text is several times faster than
// parsing it. Every declaration keeps its line and column:
//
//	func Sum(xs []int) int {     func Sum(xs []int) int {
//		...
//	}                            }
//
// It empties only functions that begin and end a line's first column, as gofmt
// puts them, and leaves unbalanced source for the parser to complain of.
func outline(src []byte) []byte {
	var (
		out    = make([]byte, 0, len(src)/2)
		copied int  // how much of src is accounted for in out
		depth  int  // of brackets of any kind
		inFunc bool // whether a function's signature is being read
		body   = -1 // where the open body begins
	)
	for i := 0; i < len(src); i++ {
		switch c := src[i]; c {
		case '"', '\'', '`', '/':
			end := endOfLiteral(src, i)
			if depth == 0 && bytes.IndexByte(src[i:min(end, len(src))], '\n') >= 0 {
				inFunc = false // a comment that spans lines ends a declaration
			}
			i = end
		case '\n', ';':
			if depth == 0 {
				inFunc = c == '\n' && bytes.HasPrefix(src[i+1:], []byte("func "))
			}
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{':
			if depth == 0 && inFunc && opensBody(src[:i]) {
				body, inFunc = i+1, false
			}
			depth++
		case '}':
			if depth--; depth != 0 || body < 0 {
				continue
			}
			// A line directive reaches beyond the body that it is in.
			if text := src[body:i]; src[i-1] == '\n' && !bytes.Contains(text, []byte("//line ")) && !bytes.Contains(text, []byte("/*line ")) {
				out = append(out, src[copied:body]...)
				for range bytes.Count(text, []byte("\n")) {
					out = append(out, '\n')
				}
				copied = i
			}
			body = -1
		}
	}
	return append(out, src[copied:]...)
}

// opensBody reports whether the brace after signature surely opens a body, and
// not a result of type struct{...} or interface{...}.
func opensBody(signature []byte) bool {
	signature = bytes.TrimRight(signature, " \t\r")
	return !bytes.HasSuffix(signature, []byte("struct")) &&
		!bytes.HasSuffix(signature, []byte("interface")) &&
		!bytes.HasSuffix(signature, []byte("*/"))
}

// endOfLiteral returns the index of the last byte of the string, rune or comment
// that begins at i, or i if none does.
func endOfLiteral(src []byte, i int) int {
	through := func(from int, end string) int {
		if n := bytes.Index(src[from:], []byte(end)); n >= 0 {
			return from + n + len(end) - 1
		}
		return len(src)
	}
	switch rest := src[i:]; {
	case rest[0] == '`':
		return through(i+1, "`")
	case bytes.HasPrefix(rest, []byte("//")):
		return through(i, "\n") - 1
	case bytes.HasPrefix(rest, []byte("/*")):
		return through(i+2, "*/")
	case rest[0] == '/':
		return i
	}
	quote := src[i]
	for i++; i < len(src) && src[i] != quote; i++ {
		if src[i] == '\\' {
			i++
		}
	}
	return i
}
