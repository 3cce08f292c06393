// Package pngmeta writes PNG files that carry their world and view, and reads those back.
//
// Each is an uncompressed iTXt chunk before the pixels: "planet:world" holds the world file, and "planet:view"
// holds a viewpoint as JSON, with "version": 1, or 2 if it has a roll or a lens. "planet:settings" is text that is
// only ever compared.
package pngmeta

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/input/setting"
	"github.com/planet/planet/internal/input/versioned"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/world"
)

// Signature begins every PNG file.
const Signature = "\x89PNG\r\n\x1a\n"

const (
	worldKeyword    = "planet:world"
	viewKeyword     = "planet:view"
	settingsKeyword = "planet:settings"
	viewVersion     = 2
	// After its keyword, an iTXt chunk says: not compressed, no method, no language, no translated keyword.
	plainText = "\x00\x00\x00\x00\x00"
	headerEnd = len(Signature) + 25 // IHDR has 13 bytes, between a length and a type, and a checksum
)

// Notes are what a picture carries.
type Notes struct {
	World    []byte               // a world file
	View     *viewpoint.Viewpoint // nil for a picture that no camera took, such as a map
	Settings string               // how it was drawn, in words; only ever compared
}

type storedView struct {
	Version int `json:"version"`
	viewpoint.Viewpoint
	Lens lod.Lens `json:"lens,omitzero"`
}

// chunks returns the notes as PNG chunks.
func (n Notes) chunks() ([]byte, error) {
	chunks := appendText(nil, worldKeyword, n.World)
	if n.Settings != "" {
		chunks = appendText(chunks, settingsKeyword, []byte(n.Settings))
	}
	if n.View == nil {
		return chunks, nil
	}
	stored := storedView{viewVersion, *n.View, n.View.Lens}
	if stored.Roll == 0 && stored.Lens == (lod.Lens{}) { // which an older planet can open
		stored.Version = 1
	}
	view, err := json.Marshal(stored)
	return appendText(chunks, viewKeyword, view), err
}

func appendText(chunks []byte, keyword string, text []byte) []byte {
	return appendChunk(chunks, append([]byte("iTXt"+keyword+plainText), text...))
}

// appendChunk puts a length and a checksum around a body, which begins with its type.
func appendChunk(chunks, body []byte) []byte {
	chunks = append(binary.BigEndian.AppendUint32(chunks, uint32(len(body)-4)), body...)
	return binary.BigEndian.AppendUint32(chunks, crc32.ChecksumIEEE(body))
}

// Write encodes a picture with its notes.
func Write(w io.Writer, picture image.Image, notes Notes) error {
	chunks, err := notes.chunks()
	if err != nil {
		return err
	}
	return png.Encode(&splicer{w, headerEnd, chunks}, picture)
}

// A splicer inserts bytes into a stream.
type splicer struct {
	w      io.Writer
	before int
	insert []byte
}

func (s *splicer) Write(p []byte) (int, error) {
	if s.insert == nil || len(p) < s.before {
		s.before -= len(p)
		return s.w.Write(p)
	}
	_, err := s.w.Write(bytes.Join([][]byte{p[:s.before], s.insert, p[s.before:]}, nil))
	s.insert = nil
	return len(p), err
}

// Read returns the notes of a PNG file, without decoding its pixels.
func Read(r io.Reader) (Notes, error) {
	var notes Notes
	cut := errors.New("the PNG file is cut short or damaged")
	if _, err := io.CopyN(io.Discard, r, int64(len(Signature))); err != nil {
		return notes, cut
	}
	for {
		var head [8]byte
		if _, err := io.ReadFull(r, head[:]); err != nil {
			return notes, cut
		}
		length, kind := int64(binary.BigEndian.Uint32(head[:])), string(head[4:])
		switch {
		case kind == "IEND" && notes.World == nil:
			return notes, errors.New(
				"the PNG file carries no world: planet did not write it, or an editor dropped its text")
		case kind == "IEND", kind == "IDAT" && notes.World != nil:
			return notes, nil
		case kind != "iTXt" || length > 2*world.MaxFileSize:
			if _, err := io.CopyN(io.Discard, r, length+4); err != nil {
				return notes, cut
			}
			continue
		}
		body := make([]byte, length+4)
		_, err := io.ReadFull(r, body)
		sum := crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, body[:length])
		if err != nil || sum != binary.BigEndian.Uint32(body[length:]) {
			return notes, cut
		}
		if err := notes.take(body[:length]); err != nil {
			return notes, fmt.Errorf("the view in the PNG file: %w", err)
		}
	}
}

func (n *Notes) take(chunk []byte) error {
	switch keyword, text, _ := bytes.Cut(chunk, []byte(plainText)); string(keyword) {
	case worldKeyword:
		n.World = text
	case settingsKeyword:
		n.Settings = string(text)
	case viewKeyword:
		if err := versioned.Check(text, viewVersion); err != nil {
			return err
		}
		var view storedView
		if err := json.Unmarshal(text, &view); err != nil {
			return err
		}
		n.View = &view.Viewpoint
		n.View.Lens = view.Lens
		return cmp.Or(setting.Check(n.View), view.Lens.Check())
	}
	return nil
}
