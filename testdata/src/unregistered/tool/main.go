// Only this command's test runs a frame, so it is no program.
package main

import _ "github.com/vixvet/vixvet/testdata/src/unregistered/physics"

func main() {}
