// Package inject stands for a library that sets private fields by reflection.
package inject

func Fill(any) {}
