package terrain

import (
	"slices"
	"unique"
)

// A List is a sequence that cannot be changed, and that compares by its items. So [Params] can hold one and still be
// compared with ==. The zero List is empty.
type List[T comparable] struct{ last unique.Handle[link[T]] }

type link[T comparable] struct {
	before List[T]
	item   T
}

// ListOf returns the list of some items.
func ListOf[T comparable](items ...T) List[T] { return List[T]{}.With(items...) }

// With returns the list that has some more items at its end.
func (l List[T]) With(items ...T) List[T] {
	for _, item := range items {
		l.last = unique.Make(link[T]{l, item})
	}
	return l
}

// Empty reports whether the list has no items.
func (l List[T]) Empty() bool { return l == List[T]{} }

// Items returns a copy of the items.
func (l List[T]) Items() (items []T) {
	for ; !l.Empty(); l = l.last.Value().before {
		items = append(items, l.last.Value().item)
	}
	slices.Reverse(items)
	return items
}
