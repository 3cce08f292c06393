package server

import (
	"container/list"
	"sync"

	"github.com/planet/planet/internal/tiles"
)

// A cache keeps the files that were last asked for, up to a number of bytes. It is safe for concurrent use.
type cache struct {
	mutex   sync.Mutex
	room    int       // bytes that are still free
	recent  list.List // of entry, the latest first
	entries map[tiles.File]*list.Element
}

type entry struct {
	file    tiles.File
	content []byte
}

func (e entry) bytes() int {
	const bookkeeping = 200
	return cap(e.content) + bookkeeping
}

func newCache(bytes int) *cache { return &cache{room: bytes, entries: map[tiles.File]*list.Element{}} }

func (c *cache) get(file tiles.File) (content []byte, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	element, ok := c.entries[file]
	if !ok {
		return nil, false
	}
	c.recent.MoveToFront(element)
	return element.Value.(entry).content, true
}

func (c *cache) put(file tiles.File, content []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries[file] != nil {
		return
	}
	added := entry{file, content}
	c.entries[file], c.room = c.recent.PushFront(added), c.room-added.bytes()
	for c.room < 0 {
		oldest := c.recent.Remove(c.recent.Back()).(entry)
		delete(c.entries, oldest.file)
		c.room += oldest.bytes()
	}
}
