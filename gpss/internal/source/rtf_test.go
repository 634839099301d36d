package source

import "testing"

func TestRichTextIsWhatAWordProcessorShows(t *testing.T) {
	for body, want := range map[string]string{
		`\trowd A\cell B\cell\row C`:         "A\tB\t\nC",
		`{\deleted 1}{\revised 2}5\v x\v0 y`: "25y",
		`{\header Lab 3\par}A\sect B\page C`: "A\nB\nC",
		`A\uc0\u8232 B`:                      "A\nB",
		`\ansicpg936 \'b4\'b0\'bf\'da\par`:   "窗口\n",
	} {
		if got, err := richText([]byte(`{\rtf1` + "\n" + body + "}")); got != want || err != nil {
			t.Errorf("%s: got %q, %v", body, got, err)
		}
	}
}
