package kernel

import "testing"

func TestCancelledEventsDoNotPileUp(t *testing.T) {
	s := New(Config{})
	for range 100_000 {
		s.After(1e9, 0, func() {}).Stop()
	}
	if s.future.Made > 1000 {
		t.Errorf("%d events were made, with at most one pending", s.future.Made)
	}
}
