module github.com/copra-kit/copra/bench

go 1.26.0

replace github.com/copra-kit/copra => ../

require github.com/copra-kit/copra v0.0.0

require (
	golang.org/x/image v0.48.0
	golang.org/x/sys v0.51.0
	gopkg.in/ini.v1 v1.68.0
	howett.net/plist v1.0.1
)

require (
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	go.etcd.io/bbolt v1.5.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)
