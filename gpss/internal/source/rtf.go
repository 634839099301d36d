package source

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

const maxGroups = 200

// codePage returns the Windows code page with the given number, or nil.
func codePage(number int) encoding.Encoding {
	name, ok := map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 65001: "utf-8"}[number]
	if !ok {
		name = "windows-" + strconv.Itoa(number)
	}
	page, _ := Encoding(name)
	return page
}

// charsets gives the code page of each \fcharset.
var charsets = map[int]int{0: 1252, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}

var symbols = map[string]rune{
	"par": '\n', "line": '\n', "\n": '\n', "\r": '\n', "tab": '\t', "~": ' ', "_": '-', "endash": '–', "emdash": '—',
	"cell": '\t', "nestcell": '\t', "row": '\n', "nestrow": '\n', "sect": '\n', "page": '\n', "column": '\n',
	"emspace": ' ', "enspace": ' ', "qmspace": ' ',
	"lquote": '\'', "rquote": '\'', "ldblquote": '"', "rdblquote": '"', "{": '{', "}": '}', `\`: '\\',
}

// A group is the state that braces save and restore.
type group struct {
	hidden             bool // it is no part of the body
	deleted, invisible bool
	font               int
	fallbacks          int // characters that stand in for a \u
}

type document struct {
	group
	rest        []byte
	outer       []group
	fonts       map[int]encoding.Encoding
	page        encoding.Encoding
	pending     []byte // yet to be decoded, since a character may take several
	pendingPage encoding.Encoding
	skipped     int // fallback characters still to drop
	text        strings.Builder
}

// richText returns the text of the RTF document that data starts with.
func richText(data []byte) (string, error) {
	d := document{rest: data, group: group{fallbacks: 1}, fonts: map[int]encoding.Encoding{}, page: charmap.Windows1252}
	for len(d.rest) > 0 {
		c := d.rest[0]
		d.rest = d.rest[1:]
		switch c {
		case '{':
			if d.outer = append(d.outer, d.group); len(d.outer) > maxGroups {
				return "", fmt.Errorf("the model's rich text is nested more than %d deep", maxGroups)
			}
		case '}':
			last := len(d.outer) - 1
			if last == 0 {
				d.flush()
				return d.text.String(), nil
			}
			d.group, d.outer, d.skipped = d.outer[last], d.outer[:last], 0
		case '\\':
			d.control()
		case '\r', '\n', 0:
		default:
			d.writeByte(c)
		}
	}
	return "", errors.New("the saved model is cut short: its text has no end")
}

// shows reports whether the next character is part of the text.
func (d *document) shows() bool {
	if d.skipped > 0 {
		d.skipped--
		return false
	}
	return !d.hidden && !d.deleted && !d.invisible
}

func (d *document) write(r rune) {
	if r == '\u2028' || r == '\u2029' {
		r = '\n'
	}
	if d.shows() {
		d.flush()
		d.text.WriteRune(r)
	}
}

func (d *document) writeByte(c byte) {
	page := d.fonts[d.font]
	if page == nil {
		page = d.page
	}
	if page != d.pendingPage {
		d.flush()
	}
	if d.shows() {
		d.pending, d.pendingPage = append(d.pending, c), page
	}
}

func (d *document) flush() {
	if len(d.pending) > 0 {
		text, _ := d.pendingPage.NewDecoder().Bytes(d.pending) // a bad byte becomes a replacement mark
		d.text.Write(text)
		d.pending = d.pending[:0]
	}
}

// take removes the leading bytes that are in the set.
func (d *document) take(set string) string {
	n := len(d.rest) - len(bytes.TrimLeft(d.rest, set))
	return d.takeN(n)
}

func (d *document) takeN(n int) string {
	taken := d.rest[:min(n, len(d.rest))]
	d.rest = d.rest[len(taken):]
	return string(taken)
}

func (d *document) skip(c byte) bool {
	found := len(d.rest) > 0 && d.rest[0] == c
	if found {
		d.rest = d.rest[1:]
	}
	return found
}

// control acts on what follows a backslash.
func (d *document) control() {
	word, n := d.take("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"), 0
	on := !bytes.HasPrefix(d.rest, []byte("0"))
	if word == "" {
		word = d.takeN(1)
	} else {
		negative := d.skip('-')
		if n, _ = strconv.Atoi(d.take("0123456789")); negative {
			n = -n
		}
		d.skip(' ')
	}
	switch word {
	case "'":
		if c, err := strconv.ParseUint(d.takeN(2), 16, 8); err == nil {
			d.writeByte(byte(c))
		}
	case "u":
		d.skipped = 0
		d.write(rune(uint16(n)))
		d.skipped = d.fallbacks
	case "uc":
		d.fallbacks = n
	case "f", "deff":
		d.font = n
	case "fcharset":
		d.fonts[d.font] = codePage(charsets[n])
	case "ansicpg":
		if page := codePage(n); page != nil {
			d.page = page
		}
	case "deleted":
		d.deleted = on
	case "v":
		d.invisible = on
	case "plain":
		d.deleted, d.invisible = false, false
	case "*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "pntext", "listtext", "footnote",
		"header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf":
		d.hidden = true
	default:
		if r, ok := symbols[word]; ok {
			d.write(r)
		}
	}
}
