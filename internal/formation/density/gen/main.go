// Gen translates a file of Go to GLSL: gen FILE.go FILE.glsl. The file's package must lie in the working folder.
//
// It knows constants, structs, functions, assignments and counted loops, over float32, int32, uint32 and Vec. A method
// of Field reads a uniform block in place of its receiver. All arithmetic is marked precise.
package main

import (
	"log"
	"os"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gen FILE.go FILE.glsl")
	}
	source, err := translate(".", os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], source, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
