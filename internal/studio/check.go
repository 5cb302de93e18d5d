package studio

import "github.com/copra-kit/copra/internal/check"

func onCheck(c *call, _ none) (any, error) {
	report, err := check.Run(c.ctx, c.env.FS, ".", &check.Options{
		SearchPaths: c.env.SearchPaths, Encoding: c.env.Encoding, Key: c.env.Key, ConfigKey: c.env.ConfigKey,
	})
	if err != nil {
		return nil, err
	}
	problems := problemsOf(report.Diagnostics())
	for i := range problems {
		if problems[i].File == "." { // the folder as a whole is no place to jump to
			problems[i].File = ""
		}
	}
	return problems, nil
}
