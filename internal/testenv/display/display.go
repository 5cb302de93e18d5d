// Package display runs a program in a window of its own Xvfb, to press its keys and look at it.
package display

import (
	"bufio"
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

// Display is an X server that ends with the test.
type Display struct {
	t                testing.TB
	name             string
	xdotool, capture string
}

// Start opens a display whose size is written as "640x480".
func Start(t testing.TB, size string) *Display {
	t.Helper()
	d := &Display{t: t, xdotool: testenv.Program(t, "xdotool"), capture: testenv.Program(t, "import")}
	server := exec.Command(testenv.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size+"x24")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // so that it removes its socket
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.name = ":" + strings.TrimSpace(number)
	return d
}

// Command returns a command on the display, which is killed when the test ends.
func (d *Display) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), program, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name)
	return cmd
}

// Do runs xdotool, as in Do("keydown", "Left").
func (d *Display) Do(args ...string) {
	d.t.Helper()
	if out, err := d.Command(d.xdotool, args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// Picture returns what the display shows.
func (d *Display) Picture() image.Image {
	d.t.Helper()
	out, err := d.Command(d.capture, "-silent", "-window", "root", "-quality", "10", "png24:-").Output()
	if err != nil {
		d.t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(out))
	if err != nil {
		d.t.Fatal(err)
	}
	return img
}
