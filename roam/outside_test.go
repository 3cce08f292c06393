package roam

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The compiler refuses internal packages to another module, so this shows that a method there lacks nothing.
func TestACopyInAnotherModuleDrawsTheSameTriangles(t *testing.T) {
	folder := t.TempDir()
	root, _ := filepath.Abs("..")
	program, err := os.ReadFile("testdata/compare.go")
	write := func(name, content string) error {
		return os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666)
	}
	if err := errors.Join(err, os.CopyFS(filepath.Join(folder, "roam"), os.DirFS(".")),
		write("main.go", string(program)),
		write("go.mod", "module example.com/outside\ngo 1.26.0\n"),
		write("go.work", fmt.Sprintf("go 1.26.0\nuse .\nuse %q\n", root))); err != nil {
		t.Fatal(err)
	}
	run := exec.Command("go", "run", ".")
	run.Dir, run.Stderr = folder, t.Output()
	output, err := run.Output()
	var original, copied int
	if _, unread := fmt.Sscan(string(output), &original, &copied); err != nil || unread != nil ||
		original < 1e6 || copied != original {
		t.Errorf("the original draws %d triangles and the copy %d: %v", original, copied, errors.Join(err, unread))
	}
}
