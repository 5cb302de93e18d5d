island
