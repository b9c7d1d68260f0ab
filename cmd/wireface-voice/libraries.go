package main

// The speech libraries are looked for beside the program, as well as in the module cache that it
// was built from. Windows looks there by itself.

// #cgo linux LDFLAGS: -Wl,-rpath,$ORIGIN
// #cgo darwin LDFLAGS: -Wl,-rpath,@executable_path
import "C"
