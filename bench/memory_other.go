//go:build !unix

package main

import "os"

// peakMemory returns 0: the system does not tell it of a finished process.
func peakMemory(*os.ProcessState) int64 { return 0 }
