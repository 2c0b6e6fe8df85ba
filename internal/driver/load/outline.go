package load

import "bytes"

// outline returns src without its function bodies and its variables' tables, for a
// package of which only declarations are read. Skipping the text is several times
// faster than parsing it. All that is left keeps its line and column:
//
//	func Sum(xs []int) int {     func Sum(xs []int) int {
//		...
//	}                            }
//	var primes = []int{          var primes = []int{
//		...
//	}                            }
//
// It empties only declarations that begin and end in the first column, as gofmt
// puts them, and leaves unbalanced source for the parser to complain of.
func outline(src []byte) []byte {
	var (
		out    = make([]byte, 0, len(src)/2)
		copied int  // how much of src is accounted for in out
		depth  int  // of brackets of any kind
		decl   int  // where the current declaration begins
		body   = -1 // where the braces to be emptied begin
	)
	for i := 0; i < len(src); i++ {
		switch src[i] {
		case '"', '\'', '`', '/':
			end := endOfLiteral(src, i)
			if depth == 0 && bytes.IndexByte(src[i:min(end, len(src))], '\n') >= 0 {
				decl = i // a comment that spans lines may end a declaration
			}
			i = end
		case '\n', ';':
			if depth == 0 {
				decl = i
			}
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{':
			if depth == 0 && canEmpty(src[decl:i]) {
				body = i + 1
			}
			depth++
		case '}':
			if depth--; depth != 0 || body < 0 {
				continue
			}
			// A line directive reaches beyond the braces that it is in.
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

// canEmpty reports whether the braces after head, the start of a declaration,
// surely have no bearing on its type.
func canEmpty(head []byte) bool {
	head = bytes.TrimRight(head, " \t\r")
	if bytes.HasSuffix(head, []byte("struct")) || bytes.HasSuffix(head, []byte("interface")) || bytes.HasSuffix(head, []byte("*/")) {
		return false
	}
	// The elements of a [...]T give its length.
	return bytes.HasPrefix(head, []byte("\nfunc ")) || bytes.HasPrefix(head, []byte("\nvar ")) && !bytes.Contains(head, []byte("..."))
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
