// Planet generates, renders and benchmarks procedural planets. Run "planet --help" for its commands.
package main

import "github.com/planet/planet/app"

func main() { app.Main() }
