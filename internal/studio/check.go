package studio

import "github.com/copra-kit/copra/internal/check"

var _ = folderAction("check", func(c *call, _ none) (any, error) {
	report, err := check.Run(c.ctx, c.env.FS, ".", &check.Options{SearchPaths: c.env.SearchPaths, Encoding: c.env.Encoding, Key: c.env.Key})
	if err != nil {
		return nil, err
	}
	return problemsOf(report.Diagnostics()), nil
})
