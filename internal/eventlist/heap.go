package eventlist

// A Heap is a 4-ary min-heap. Keys are copied beside the pointers so that
// sifting seldom touches an event.
type Heap[O any] []heapEntry[O]

type heapEntry[O any] struct {
	Key uint64
	ev  *Event[O]
}

func (a heapEntry[O]) before(b heapEntry[O]) bool {
	return a.Key < b.Key || a.Key == b.Key && a.ev.Seq < b.ev.Seq
}

// Push adds an event.
func (h *Heap[O]) Push(ev *Event[O]) {
	added := heapEntry[O]{ev.Key, ev}
	*h = append(*h, added)
	a := *h
	i := len(a) - 1
	for i > 0 && added.before(a[(i-1)/4]) {
		a[i] = a[(i-1)/4]
		i = (i - 1) / 4
	}
	a[i] = added
}

// Pop removes the first event of a heap that is not empty.
func (h *Heap[O]) Pop() *Event[O] {
	a := *h
	top, moved := a[0].ev, a[len(a)-1]
	a = a[:len(a)-1]
	*h = a
	i := 0
	for first := 1; first < len(a); first = 4*i + 1 {
		least := first
		for c := first + 1; c < min(first+4, len(a)); c++ {
			if a[c].before(a[least]) {
				least = c
			}
		}
		if !a[least].before(moved) {
			break
		}
		a[i], i = a[least], least
	}
	if i < len(a) {
		a[i] = moved
	}
	return top
}

// An Agenda orders what is due now, by priority and then age. Events mostly
// arrive in that order and join a list; the others go on a heap.
type Agenda[O any] struct {
	First, Last *Event[O]
	Others      Heap[O] // empty whenever First is nil
}

// Push puts ev in its place.
func (a *Agenda[O]) Push(ev *Event[O]) {
	ev.Next = nil
	switch {
	case a.First == nil:
		a.First, a.Last = ev, ev
	case !ev.before(a.Last): // a change of priority can leave a cancelled twin of ev
		a.Last.Next, a.Last = ev, ev
	default:
		a.Others.Push(ev)
	}
}

// Pop removes the first event of an agenda that is not empty. All on the heap
// go before the last of the list, so the heap empties first.
func (a *Agenda[O]) Pop() *Event[O] {
	ev := a.First
	if len(a.Others) > 0 && a.Others[0].ev.before(ev) {
		return a.Others.Pop()
	}
	a.First = ev.Next
	return ev
}

// TopKey returns the key of the first event, and whether there is one.
func (a *Agenda[O]) TopKey() (key uint64, ok bool) {
	switch {
	case a.First == nil:
		return 0, false
	case len(a.Others) > 0:
		return min(a.First.Key, a.Others[0].Key), true
	}
	return a.First.Key, true
}
