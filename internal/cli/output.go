package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/safefile"
)

// standardStream stands for standard input or output in place of a path.
const standardStream = "-"

// printJSON writes v to standard output, indented.
func (a *app) printJSON(v any) error { return a.encodeJSON(a.stdout, v) }

func encodeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// written is the part of a JSON report that lists the files which a command wrote.
type written struct {
	Written []string `json:"written"`
}

func wrote(paths ...string) written { return written{append([]string{}, names(paths)...)} }

// refuseSharedStdout stops a file from going where a command prints its JSON.
func refuseSharedStdout(cmd *cobra.Command) error {
	asJSON, _ := cmd.Flags().GetBool("json")
	if out := cmd.Flag("output"); asJSON && out != nil && out.Value.String() == standardStream {
		return usagef("--json and -o - cannot both use standard output")
	}
	return nil
}

// write saves data at path, or prints it if path is "-".
func (a *app) write(path string, data []byte) error {
	if path == standardStream {
		_, err := a.stdout.Write(data)
		return err
	}
	return safefile.Write(path, data)
}

// writeAll saves files that belong together, the first of which is the output that the user named.
func (a *app) writeAll(out string, files []safefile.File) error {
	if out != standardStream {
		return safefile.WriteAll(files...)
	}
	if len(files) != 1 {
		return fmt.Errorf("the result is %d files, which cannot go to standard output; name a file with -o", len(files))
	}
	return a.write(out, files[0].Data)
}

// checkOutputFolder refuses a file at once, in place of an error for each thing to be written in it.
func checkOutputFolder(path string) error {
	if path == standardStream {
		return usagef("the result is many files, which cannot go to standard output; name a folder")
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return diag.Errorf(diag.Pos{File: hostfs.Name(path)}, "io", "this is a file, where the output must be a folder")
	}
	return nil
}
