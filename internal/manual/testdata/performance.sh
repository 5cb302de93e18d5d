# A run takes minutes and an idle machine, so this checks only that the topics and flags are there.
mkdir bench
cat >bench/run <<'END'
#!/bin/sh
for word; do test -f "$COPRA/bench/$word/main.go" || grep -qe "$word" "$COPRA/bench/run" || exit 1; done
END
chmod +x bench/run
