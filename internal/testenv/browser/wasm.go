package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const wasmPage = `<!doctype html>
<meta charset="utf-8">
<body>
<script src="wasm_exec.js"></script>
<script>
window.output = "";
for (const level of ["log", "warn"]) {
  const print = console[level];
  console[level] = (...words) => { window.output += words.join(" ") + "\n"; print(...words); };
}
const go = new Go();
go.argv.push(...new URLSearchParams(location.search).getAll("arg"));
go.exit = (code) => { window.exitCode = code; };
WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject)
  .then(({ instance }) => go.run(instance))
  .catch((error) => { window.output += error; window.exitCode = -1; });
</script>`

// ServeWasm builds a program for js/wasm and returns the address of a page
// that runs it. command is the go command without -o, such as "build", "." or
// "test", "-c". Each "arg" in the address's query is an argument. The page keeps
// what the program prints in window.output, and sets window.exitCode when it ends.
func ServeWasm(t testing.TB, command ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "main.wasm")
	build := exec.Command("go", append([]string{command[0], "-buildvcs=false", "-o", binary}, command[1:]...)...)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building for js/wasm: %v\n%s", err, out)
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatalf("finding wasm_exec.js: %v", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, wasmPage) })
	for route, path := range map[string]string{
		"/main.wasm":    binary,
		"/wasm_exec.js": filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"),
	} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/"
}
