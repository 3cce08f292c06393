package world

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Seed chooses a world. It is text, so that no format can round it. Make one with [ParseSeed].
type Seed string

// DefaultSeed is the seed of every preset.
const DefaultSeed Seed = "42"

// maxSeedBytes leaves room for a paragraph.
const maxSeedBytes = 1000

// ParseSeed returns the seed for a text, less the white space around it and in Unicode's normal form C, so that
// text that looks the same gives the same world. Letter case matters.
func ParseSeed(text string) (Seed, error) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return "", errors.New("the seed is empty; give a number or any text")
	case !utf8.ValidString(text):
		return "", errors.New("the seed is not UTF-8 text")
	}
	if text = norm.NFC.String(text); len(text) > maxSeedBytes {
		return "", fmt.Errorf("the seed is %d bytes long, but may be at most %d", len(text), maxSeedBytes)
	}
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		text = strconv.FormatInt(number, 10)
	}
	return Seed(text), nil
}

// Int64 returns the number that seeds the noise. A decimal int64 is used as it is. Any other text gives the first
// eight bytes of its SHA-256, big-endian.
func (s Seed) Int64() int64 {
	if number, err := strconv.ParseInt(string(s), 10, 64); err == nil {
		return number
	}
	digest := sha256.Sum256(norm.NFC.Bytes([]byte(s)))
	return int64(binary.BigEndian.Uint64(digest[:]))
}
