package main

// The speech libraries are looked for beside the program, before the module cache that it was built
// from. Windows looks there by itself. For macOS, cgo does not allow the flag here, so it is given
// to go build: -ldflags=-extldflags=-Wl,-rpath,@executable_path.

// #cgo linux LDFLAGS: -Wl,-rpath,$ORIGIN
import "C"
