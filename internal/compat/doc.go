// Package compat has no code. Its tests hold the whole module to its order of imports and its exported names.
package compat
