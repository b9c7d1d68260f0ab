//go:build !linux

package voicetest

import "syscall"

// endWithTest asks for nothing: only Linux can end a child with its parent.
func endWithTest() *syscall.SysProcAttr { return nil }
