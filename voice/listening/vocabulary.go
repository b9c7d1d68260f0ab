package listening

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

const endToken = 2

// Vocabulary holds the text of each token.
type Vocabulary struct{ pieces []string }

// ReadVocabulary reads the tokens of a SentencePiece model from its tokenizer.json.
func ReadVocabulary(path string) (*Vocabulary, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	ids := gjson.GetBytes(content, "model.vocab").Map()
	v := &Vocabulary{pieces: make([]string, len(ids))}
	for piece, id := range ids {
		if id.Uint() >= uint64(len(ids)) {
			return nil, fmt.Errorf("%s: the tokens are not numbered in a row", path)
		}
		v.pieces[id.Uint()] = spell(piece)
	}
	return v, nil
}

// spell turns a token's name into its text: "▁the" has a space, "<0x41>" is a byte, "<s>" is nothing.
func spell(name string) string {
	if len(name) < 3 || name[0] != '<' || name[len(name)-1] != '>' {
		return strings.ReplaceAll(name, "▁", " ")
	}
	if b, err := strconv.ParseUint(name[1:len(name)-1], 0, 8); err == nil {
		return string([]byte{byte(b)})
	}
	return ""
}

func (v *Vocabulary) piece(token int) string {
	if token >= len(v.pieces) {
		return ""
	}
	return v.pieces[token]
}

// text joins tokens into one line of printable text.
func (v *Vocabulary) text(tokens []int) string {
	var b strings.Builder
	for _, token := range tokens {
		b.WriteString(v.piece(token))
	}
	blank := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(b.String(), ""), blank), " ")
}

// letters reduces a text to what is heard of it, so that "Open code," equals "OpenCode".
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
