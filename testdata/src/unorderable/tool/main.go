// A command that runs no frame is no program.
package main

import _ "github.com/vixvet/vixvet/testdata/src/unorderable/both"

func main() {}
