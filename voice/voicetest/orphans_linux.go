package voicetest

import "syscall"

// endWithTest keeps a test that is killed from leaving its sound server behind.
func endWithTest() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
