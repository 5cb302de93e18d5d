package pack_test

import "github.com/copra-kit/copra/internal/testenv"

func init() { testenv.SeedProperties() }
