package compiled

import (
	"github.com/tocher-sim/tocher/internal/kernel"
	"github.com/tocher-sim/tocher/proc"
)

// Invite lets the function f, which is about to be called for p, run in its compiled form if it
// has one. The caller must itself have been called by the kernel, and must return when f does.
func Invite(p *proc.Process, f any) { (*kernel.Process)(p).Entity().Invite(f) }
