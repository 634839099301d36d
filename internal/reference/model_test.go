package reference

import (
	"fmt"
	"reflect"
	"strings"
)

// A model is plain data. Times are whole ticks, and an index is taken modulo
// the length of what it indexes, so that every model is valid however it shrinks.
type model struct {
	Tenths   bool // a tick is 0.1 rather than 1
	Pools    []poolSpec
	Queues   []queueSpec
	Gate     lineSpec
	Meeting  lineSpec
	Actors   []actor
	Children [][]op // the scripts that spawn starts
}

const (
	horizon     = 24 // ticks
	maxEntities = 16
	maxPools    = 3
	maxQueues   = 2
	variables   = 2
	skills      = 2
)

func (m *model) time(ticks int) float64 {
	if m.Tenths {
		return float64(ticks) / 10
	}
	return float64(ticks)
}

// A word names a verb, a kind or an option. The empty word is the default.
type word string

type lineSpec struct {
	Order   word // fifo, lifo, priority, key, smallest, random
	Bounded bool
	Max     int
}

type poolSpec struct {
	Kind     word // facility, storage, stock, own (a user's storage), member (of the team)
	Units    int
	Line     lineSpec
	FirstFit bool
	Policy   word // resume, restart, drop
	ByKey    bool // a larger key evicts, rather than a higher priority
	Calendar word // shifts, breakdowns

	NoOvertime bool
	Room       int // of a stock at the start, or 0 for no limit
	Skills     int // of a member: the first, the second, or both
}

func (p poolSpec) has(skill int) bool { return p.Kind == "member" && (p.Skills+1)>>skill&1 == 1 }
func (p poolSpec) maxLevel() int      { return p.Units + p.Room }
func (p poolSpec) isStorage() bool    { return p.Kind == "storage" || p.Kind == "own" }

type queueSpec struct {
	Order    word
	Capacity int // 0 for no limit
}

type actor struct {
	Kind     word // process, source, event, activity
	Stepped  bool
	Priority int
	Start    int
	Early    int // how long before 0 a process that starts then has arrived
	Gap      int // of a source
	More     int // arrivals or firings after the first
	When     op  // of an activity
	Script   []op
	Deferred []op // actions, for a process with a goroutine
}

// An op is an action, a wait or a case of a select.
type op struct {
	Verb  word
	On    int  // the pool, queue or variable
	Who   int  // an entity, in order of creation; if odd, what a condition names is not what it reads
	N     int  // units, a priority, a value or a threshold
	D     int  // a duration
	Test  word // what a condition reads
	Flag  bool // a condition names something; a get or a lead filters; a child is stepped
	Cases []op
}

// orderKey is the key of an entity or an item in lines that are ordered by one.
func orderKey(id int) int { return id * 2 % 3 }

// accepts is the filter of a get or a lead.
func (o op) accepts(item int) bool { return !o.Flag || item%2 == o.N%2 }

// GoString returns the model as a literal without its zero fields.
func (m model) GoString() string { return "model" + literal(reflect.ValueOf(m)) }

func literal(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			f := v.Field(i)
			if f.IsZero() || f.Kind() == reflect.Slice && f.Len() == 0 {
				continue
			}
			prefix := ""
			if f.Kind() == reflect.Struct || f.Kind() == reflect.Slice {
				prefix = strings.ReplaceAll(f.Type().String(), "reference.", "")
			}
			parts = append(parts, v.Type().Field(i).Name+": "+prefix+literal(f))
		}
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, literal(v.Index(i)))
		}
		if v.Type() == reflect.TypeFor[[]actor]() {
			return "{\n\t" + strings.Join(parts, ",\n\t") + ",\n}"
		}
	default:
		return fmt.Sprintf("%#v", v.Interface())
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
