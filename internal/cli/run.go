package cli

import (
	"context"
	"io"
)

// Run is [Main] without the process, for tests that run commands by the hundred.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return newApp(stdin, stdout, stderr).run(ctx, args)
}
